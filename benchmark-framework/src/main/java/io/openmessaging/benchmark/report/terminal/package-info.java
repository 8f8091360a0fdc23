/** The screen and the log: progress during a run, and the findings at its end. */
@NullMarked
package io.openmessaging.benchmark.report.terminal;

import org.jspecify.annotations.NullMarked;
