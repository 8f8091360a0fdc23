/** Finds where a figure changed in the results of one command that was run again and again, as each night. */
@NullMarked
package io.openmessaging.benchmark.analysis.trend;

import org.jspecify.annotations.NullMarked;
