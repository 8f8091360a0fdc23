/** A worker's load of timed calls that are not messages. */
@NullMarked
package io.openmessaging.benchmark.load.operation;

import org.jspecify.annotations.NullMarked;
