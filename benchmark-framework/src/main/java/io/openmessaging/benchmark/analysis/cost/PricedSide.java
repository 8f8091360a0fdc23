package io.openmessaging.benchmark.analysis.cost;

import io.openmessaging.benchmark.analysis.Comparisons;
import io.openmessaging.benchmark.analysis.MainFigures;
import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.config.Aim;
import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.cost.Bill;
import io.openmessaging.benchmark.result.cost.Cost;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One side's bill, with what its messages waited.
 *
 * @param latency the p99 that covers most of a message's way
 * @param flaw why the bill cannot be believed
 */
public record PricedSide(Side side, Bill bill, Optional<Score> latency, Optional<String> flaw) {
    /** Those of one workload's sides that have a bill. */
    public static List<PricedSide> of(List<Side> sides) {
        List<RunResult> runs =
                sides.stream().flatMap(side -> side.runs().stream()).toList();
        if (runs.stream().allMatch(run -> Cost.tariffOf(run).isEmpty())) {
            return List.of();
        }
        List<Score> latencies = Stream.of(Names.END_TO_END, Names.END_TO_END_BY_TIMESTAMP, Names.PUBLISH)
                .map(latency -> Score.of(sides, MainFigures.metric(runs, Statistic.P99.of(latency))))
                .filter(scores -> !scores.isEmpty())
                .findFirst()
                .orElse(List.of());
        return sides.stream()
                .flatMap(side -> Bill.of(side.runs())
                        .map(bill -> new PricedSide(
                                side,
                                bill,
                                latencies.stream()
                                        .filter(score -> score.side().name().equals(side.name()))
                                        .findFirst(),
                                bill.total().flatMap(total -> Comparisons.flaw(side, Names.COST_PER_MONTH))))
                        .stream())
                .toList();
    }

    /** Whether the bill is of interest. A list of machines alone is for figures by the hour, unless a month's is asked for. */
    public boolean isWanted() {
        Aim aim = side.aim();
        return bill.tariff().pricesMoreThanMachines()
                || Stream.of(
                                Stream.of(aim.metric()),
                                aim.figures().stream(),
                                Stream.ofNullable(aim.goal())
                                        .flatMap(goal -> goal.figure().stream())
                                        .map(Goal.Figure::name),
                                side.spec().resolved().objectives().stream().map(Objective::figure))
                        .flatMap(Function.identity())
                        .anyMatch(Cost::needsList);
    }
}
