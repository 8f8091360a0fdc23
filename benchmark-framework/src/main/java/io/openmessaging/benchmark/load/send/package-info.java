/** A worker's producers, and the threads that send for them on schedule. */
@NullMarked
package io.openmessaging.benchmark.load.send;

import org.jspecify.annotations.NullMarked;
