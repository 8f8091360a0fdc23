/** OMB's log lines, result file and CSV. */
@NullMarked
package io.openmessaging.benchmark.report.omb;

import org.jspecify.annotations.NullMarked;
