/** Findings in words, which the terminal and the page share. */
@NullMarked
package io.openmessaging.benchmark.report.wording;

import org.jspecify.annotations.NullMarked;
