/**
 * Counters, gauges and histograms by name; one interval of them from one worker; and how they add up.
 * It knows no kind of load, beyond the names that all of them share.
 */
@NullMarked
package io.openmessaging.benchmark.metrics;

import org.jspecify.annotations.NullMarked;
