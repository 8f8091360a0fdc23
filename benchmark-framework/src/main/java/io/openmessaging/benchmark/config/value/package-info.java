/** The small types that the values of a workload's keys are read into. */
@NullMarked
package io.openmessaging.benchmark.config.value;

import org.jspecify.annotations.NullMarked;
