/**
 * Views of runs: the terminal, the log, OMB's formats, the CSV and the comparison.
 * They measure nothing, and treat every name and label as text.
 */
@NullMarked
package io.openmessaging.benchmark.report;

import org.jspecify.annotations.NullMarked;
