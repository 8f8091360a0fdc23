/** A run's workers as the coordinator speaks to them, and their clocks. */
@NullMarked
package io.openmessaging.benchmark.run.fleet;

import org.jspecify.annotations.NullMarked;
