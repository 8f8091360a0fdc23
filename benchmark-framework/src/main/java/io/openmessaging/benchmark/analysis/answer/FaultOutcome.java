package io.openmessaging.benchmark.analysis.answer;

import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.spi.Fault;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What the planned faults did, in the runs that completed.
 *
 * @param costs side by side, and in the order in which the faults began; never empty
 * @param ofSeveral other sides ran too, so each must be named
 * @param lost over all the runs, as are the other counts
 * @param otherErrors by activity, such as a commit; sends are not among them
 * @param accounted every message was told apart and read, so that none lost means that none was
 */
public record FaultOutcome(
        List<FaultCost> costs,
        boolean ofSeveral,
        long lost,
        long duplicated,
        long failed,
        Map<String, Long> otherErrors,
        boolean accounted)
        implements Conclusion {

    public static Optional<FaultOutcome> of(List<Side> sides) {
        List<FaultCost> costs =
                sides.stream().flatMap(side -> FaultCost.of(side).stream()).toList();
        List<RunResult> runs = sides.stream()
                .flatMap(side -> side.runs().stream())
                .filter(run -> run.completed() && run.has(Phase.Trait.FAULT))
                .toList();
        List<Totals> totals = runs.stream().map(RunResult::totals).toList();
        Map<String, Long> otherErrors = new TreeMap<>();
        runs.forEach(run -> run.errors()
                .forEach((activity, causes) ->
                        causes.values().forEach(count -> otherErrors.merge(activity, count, Long::sum))));
        otherErrors.remove(Names.SEND);
        return costs.isEmpty()
                ? Optional.empty()
                : Optional.of(new FaultOutcome(
                        costs,
                        sides.size() > 1,
                        totals.stream().mapToLong(Totals::lost).sum(),
                        totals.stream().mapToLong(Totals::duplicated).sum(),
                        totals.stream().mapToLong(Totals::failed).sum(),
                        otherErrors,
                        totals.stream().allMatch(own -> own.stamped() && own.received() > 0 && own.unread() == 0)));
    }

    /** Whether each side had faults, and not all the same. Their other figures then do not compare. */
    static boolean isAllThatCompares(List<Side> sides) {
        List<List<Fault>> planned = sides.stream()
                .map(side -> side.spec().resolved().messaging().faults())
                .toList();
        return planned.stream().noneMatch(List::isEmpty)
                && planned.stream().distinct().count() > 1;
    }

    /** Whether two faults of one side were on together, and so show the same harm. */
    public boolean overlap() {
        return IntStream.range(1, costs.size())
                .anyMatch(i -> costs.get(i)
                                .side()
                                .name()
                                .equals(costs.get(i - 1).side().name())
                        && costs.get(i).first().startSeconds()
                                < costs.get(i - 1).first().endSeconds());
    }

    /** Those that were seen in full, from the cheapest to the costliest. */
    public List<FaultCost> ranked() {
        List<FaultCost> seen = costs.stream().filter(FaultCost::seenInFull).toList();
        return seen.stream().sorted(FaultCost.cheapestFirst(seen)).toList();
    }
}
