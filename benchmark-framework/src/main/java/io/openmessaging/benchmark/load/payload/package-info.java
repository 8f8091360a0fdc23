/** What a message holds: its key, its bytes and its stamp. */
@NullMarked
package io.openmessaging.benchmark.load.payload;

import org.jspecify.annotations.NullMarked;
