/** Carries out a run's faults at their times, undoes them, and proves that they happened. */
@NullMarked
package io.openmessaging.benchmark.run.fault;

import org.jspecify.annotations.NullMarked;
