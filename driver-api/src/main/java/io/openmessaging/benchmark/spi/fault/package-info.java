/** What can be done to a system during a run, and how it is seen from outside to have happened. */
@NullMarked
package io.openmessaging.benchmark.spi.fault;

import org.jspecify.annotations.NullMarked;
