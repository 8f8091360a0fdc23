/** Extension points for what a system does with the messages that it holds: compress, move or expire them. */
@NullMarked
package io.openmessaging.benchmark.spi.storage;

import org.jspecify.annotations.NullMarked;
