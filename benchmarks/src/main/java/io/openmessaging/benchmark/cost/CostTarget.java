package io.openmessaging.benchmark.cost;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A bound on a ratio in one case: the least of the dearer tools' costs over the cheaper tool's. */
record CostTarget(CostCase load, List<Tool> over, Tool under, double bound, boolean isFloor) {
    /** Smaller batches cost more, so a peer that sent these, against ours, was not given the same work. */
    private static final double UNLIKE_BATCHES = 0.75;

    private static final double RATE_TOLERANCE = 0.02;
    private static final Map<Integer, Double> WIRE_PRODUCE = Map.of(100, 7.0, 1024, 2.6, 8192, 2.0);
    private static final Map<Integer, Double> WIRE_CONSUME = Map.of(100, 2.5, 1024, 1.8, 8192, 1.6);
    private static final Map<Integer, Double> STANDARD_PRODUCE = Map.of(100, 1.25, 1024, 1.10, 8192, 1.10);

    enum Verdict {
        MET,
        MISSED,
        /** The interval holds the bound. */
        UNCLEAR,
        /** A tool that it needs failed, or was left out. */
        INCOMPLETE,
        /** The tools' batches or rates were too far apart to compare. */
        UNLIKE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Whether the case has targets of its own. In the others, the wire client must only be the cheapest. */
    static boolean isMain(CostCase load) {
        return load.traits().isEmpty() && load.rate() == 0;
    }

    static CostTarget ofWire(CostCase load) {
        Map<Integer, Double> bySize = load.direction() == CostCase.Direction.PRODUCE ? WIRE_PRODUCE : WIRE_CONSUME;
        return new CostTarget(
                load,
                Tool.PEERS.stream().filter(peer -> peer.plays(load)).toList(),
                Tool.WIRE,
                isMain(load) ? bySize.getOrDefault(load.size(), 1.0) : 1,
                true);
    }

    static Optional<CostTarget> ofStandard(CostCase load) {
        return Optional.ofNullable(STANDARD_PRODUCE.get(load.size()))
                .filter(any -> isMain(load) && load.direction() == CostCase.Direction.PRODUCE)
                .map(bound -> new CostTarget(load, List.of(Tool.STANDARD), Tool.BARE, bound, false));
    }

    Optional<CostRatio> ratio(CaseResult result) {
        return ratios(result).stream().min(Comparator.comparingDouble(CostRatio::value));
    }

    private List<CostRatio> ratios(CaseResult result) {
        return over.stream().flatMap(tool -> result.ratio(tool, under).stream()).toList();
    }

    /** Met only if each of the intervals is wholly on the right side, and missed if any is wholly on the wrong one. */
    Verdict verdict(CaseResult result) {
        List<CostRatio> ratios = ratios(result);
        if (ratios.size() < over.size()) {
            return Verdict.INCOMPLETE;
        }
        if (over.stream().anyMatch(tool -> isFloor ? favours(under, tool, result) : favours(tool, under, result))) {
            return Verdict.UNLIKE;
        }
        if (ratios.stream().anyMatch(ratio -> isFloor ? ratio.high() < bound : ratio.low() > bound)) {
            return Verdict.MISSED;
        }
        return ratios.stream().allMatch(ratio -> isFloor ? ratio.low() >= bound : ratio.high() <= bound)
                ? Verdict.MET
                : Verdict.UNCLEAR;
    }

    /** At a fixed rate, the size of a batch is the client's own doing, and the rate is what must be alike. */
    private boolean favours(Tool ours, Tool theirs, CaseResult result) {
        if (load.rate() > 0) {
            return !heldTheRate(ours, result) || !heldTheRate(theirs, result);
        }
        return messagesInABatch(theirs, result) < UNLIKE_BATCHES * messagesInABatch(ours, result);
    }

    private boolean heldTheRate(Tool tool, CaseResult result) {
        double due = (double) load.rate()
                * load.turnMillis()
                / 1000
                * result.of(tool).size();
        return Math.abs((double) result.sum(tool, CaseResult.Turn::messages) / due - 1) <= RATE_TOLERANCE;
    }

    private static double messagesInABatch(Tool tool, CaseResult result) {
        return result.batches().getOrDefault(tool, StoredBatches.NONE).messagesEach();
    }
}
