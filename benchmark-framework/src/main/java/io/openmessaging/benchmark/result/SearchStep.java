package io.openmessaging.benchmark.result;

import java.util.Map;

/**
 * One rate that the search tried.
 *
 * @param verdict why it held or did not, in a few words
 * @param summary the step's main figures, under their summary names
 */
public record SearchStep(double targetRate, boolean held, String verdict, Map<String, Double> summary) {}
