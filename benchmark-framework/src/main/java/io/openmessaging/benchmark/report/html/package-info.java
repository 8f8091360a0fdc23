/**
 * Writes {@code report.html}: one file that opens offline. Each section turns results into blocks, templates turn
 * blocks into escaped HTML, and the scripts beside the templates draw the charts.
 */
@NullMarked
package io.openmessaging.benchmark.report.html;

import org.jspecify.annotations.NullMarked;
