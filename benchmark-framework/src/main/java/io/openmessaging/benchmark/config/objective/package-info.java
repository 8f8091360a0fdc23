/** Objectives as they are written: a bound on a figure, in its units, under a name that is spelt right. */
@NullMarked
package io.openmessaging.benchmark.config.objective;

import org.jspecify.annotations.NullMarked;
