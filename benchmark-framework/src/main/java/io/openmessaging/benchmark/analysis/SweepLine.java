package io.openmessaging.benchmark.analysis;

import java.util.List;

/** The scores that differ only in one swept key, in its order. */
public record SweepLine(List<Score> scores) {}
