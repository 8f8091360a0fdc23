/**
 * All that is known of a run, and the files that hold it.
 * A result is the only input to checks and reports.
 */
@NullMarked
package io.openmessaging.benchmark.result;

import org.jspecify.annotations.NullMarked;
