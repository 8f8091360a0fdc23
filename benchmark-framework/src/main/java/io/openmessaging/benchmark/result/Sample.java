package io.openmessaging.benchmark.result;

import java.util.Map;

/** The figures of one interval: a line of {@code samples.jsonl}. The start is in seconds since the load started. */
public record Sample(double start, double seconds, String phase, Map<String, Double> figures) {}
