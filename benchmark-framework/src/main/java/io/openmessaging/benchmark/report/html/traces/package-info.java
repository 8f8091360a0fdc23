/** The data behind the charts that overlay runs: which runs and series lead, on which chart, thinned to fit a page. */
@NullMarked
package io.openmessaging.benchmark.report.html.traces;

import org.jspecify.annotations.NullMarked;
