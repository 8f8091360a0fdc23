package io.openmessaging.benchmark.analysis.answer;

import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.fault.FaultFigures;
import io.openmessaging.benchmark.result.fault.FaultRecord;
import io.openmessaging.benchmark.spi.fault.Proof;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one fault cost one side, over the repeats that completed.
 *
 * @param first its phase in the first of them
 * @param amounts by figure, those that every repeat has
 * @param doubt the first proof that did not show it to have happened
 * @param outlastedLoad in some repeat, so that only a part of its cost was seen
 */
public record FaultCost(
        Side side, Phase first, int runs, Map<String, Amount> amounts, Optional<Proof> doubt, boolean outlastedLoad) {
    /**
     * By whether service came back, then by the messages lost, and then by how long the clients went without. A figure
     * that one of those which recovered lacks, or has only a lower bound of, would favour that one, so it is passed over.
     */
    static Comparator<FaultCost> cheapestFirst(List<FaultCost> all) {
        Stream<String> known = Stream.of(Names.PAUSED, Names.UNAVAILABLE, Names.RECOVERY)
                .filter(figure -> all.stream()
                        .filter(FaultCost::recovered)
                        .allMatch(cost ->
                                cost.amount(figure).filter(Amount::exact).isPresent()));
        return Stream.of(Stream.of(Names.FAULT_LOST), known, Stream.of(Names.FAULT_WORST))
                .flatMap(figures -> figures)
                .map(figure -> Comparator.comparingDouble((FaultCost cost) ->
                        cost.amount(figure).map(Amount::mean).orElse(0.0)))
                .reduce(Comparator.comparing(cost -> !cost.recovered()), Comparator::thenComparing);
    }

    /** A figure over the repeats. It is {@code exact} unless one had only a lower bound. */
    public record Amount(double mean, double least, double most, boolean exact) {}

    /** A side's repeats have the same faults in the same order, as far as each run got. */
    static List<FaultCost> of(Side side) {
        List<FaultCost> costs = new ArrayList<>();
        for (int index = 0; ; index++) {
            List<Phase> repeats = new ArrayList<>();
            List<FaultRecord> records = new ArrayList<>();
            for (RunResult run : side.runs()) {
                List<Phase> faults = run.phasesWith(Phase.Trait.FAULT);
                if (run.completed() && index < faults.size()) {
                    repeats.add(faults.get(index));
                    FaultRecord.of(run, faults.get(index)).ifPresent(records::add);
                }
            }
            if (repeats.isEmpty()) {
                return costs;
            }
            Map<String, Amount> amounts = new LinkedHashMap<>();
            FaultFigures.OF_COST.forEach(figure -> amount(repeats, figure).ifPresent(one -> amounts.put(figure, one)));
            costs.add(new FaultCost(
                    side,
                    repeats.get(0),
                    repeats.size(),
                    amounts,
                    records.stream()
                            .map(FaultRecord::proof)
                            .filter(proof -> proof.verdict() != Proof.Verdict.HAPPENED)
                            .findFirst(),
                    records.stream().anyMatch(FaultRecord::outlastedLoad)));
        }
    }

    private static Optional<Amount> amount(List<Phase> repeats, String figure) {
        DoubleSummaryStatistics values = repeats.stream()
                .map(Phase::summary)
                .flatMap(figures -> Stream.of(figure, Figures.atLeast(figure))
                        .flatMap(name -> Stream.ofNullable(figures.get(name))))
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
        boolean exact = repeats.stream().allMatch(phase -> phase.summary().containsKey(figure));
        return values.getCount() < repeats.size()
                ? Optional.empty()
                : Optional.of(new Amount(values.getAverage(), values.getMin(), values.getMax(), exact));
    }

    public Optional<Amount> amount(String figure) {
        return Optional.ofNullable(amounts.get(figure));
    }

    /** False if a run ended before service was back to normal. */
    public boolean recovered() {
        return amount(Names.RECOVERY).filter(Amount::exact).isPresent();
    }

    /** It was proved, and the load covered all of it. */
    public boolean seenInFull() {
        return doubt.isEmpty() && !outlastedLoad;
    }

    /** Its figures are then those of a run without it. */
    public boolean hadNoEffect() {
        return doubt.filter(proof -> proof.verdict() == Proof.Verdict.NO_EFFECT).isPresent();
    }
}
