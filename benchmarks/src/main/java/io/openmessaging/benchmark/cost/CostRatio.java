package io.openmessaging.benchmark.cost;

import io.openmessaging.benchmark.cost.CaseResult.Turn;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * One tool's CPU a message over another's. It is a ratio of totals, so that a rare collection weighs what it costs.
 *
 * @param margin the 95% interval runs from the value divided by one plus this, to the value times that
 */
record CostRatio(double value, double margin) {
    static final int FEWEST_ROUNDS = 3;

    /** The interval is the jackknife's: each round is left out in turn, for both tools at once. */
    static Optional<CostRatio> of(List<Turn> over, List<Turn> under) {
        int rounds = Math.min(over.size(), under.size());
        if (rounds < FEWEST_ROUNDS) {
            return Optional.empty();
        }
        double[] without = IntStream.range(0, rounds)
                .mapToDouble(skipped -> Math.log(cost(over, rounds, skipped) / cost(under, rounds, skipped)))
                .toArray();
        double error = Math.sqrt(StatUtils.populationVariance(without) * (rounds - 1));
        double quantile = new TDistribution(null, rounds - 1).inverseCumulativeProbability(0.975);
        return Optional.of(
                new CostRatio(cost(over, rounds, -1) / cost(under, rounds, -1), Math.expm1(quantile * error)));
    }

    private static double cost(List<Turn> turns, int rounds, int skipped) {
        double nanos = 0;
        double messages = 0;
        for (int round = 0; round < rounds; round++) {
            if (round != skipped) {
                nanos += (double) turns.get(round).workNanos();
                messages += (double) turns.get(round).messages();
            }
        }
        return nanos / messages;
    }

    double low() {
        return value / (1 + margin);
    }

    double high() {
        return value * (1 + margin);
    }
}
