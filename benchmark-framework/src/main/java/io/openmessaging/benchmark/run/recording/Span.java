package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.metrics.Tally;

/** A tally, and when its first interval began in run time. */
public record Span(Tally tally, long startNanos) {}
