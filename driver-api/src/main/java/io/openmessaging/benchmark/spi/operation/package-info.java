/** Extension points for timed calls that are not messages. */
@NullMarked
package io.openmessaging.benchmark.spi.operation;

import org.jspecify.annotations.NullMarked;
