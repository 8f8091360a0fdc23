/** A worker's consumers: each delivery is timed, verified and counted. */
@NullMarked
package io.openmessaging.benchmark.load.receive;

import org.jspecify.annotations.NullMarked;
