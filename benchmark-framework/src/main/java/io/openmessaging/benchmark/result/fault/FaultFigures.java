package io.openmessaging.benchmark.result.fault;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.StreamNames;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.fault.Availability.Coverage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** What each fault cost, and what they cost together. Where more may have gone unseen, a figure is a lower bound. */
public final class FaultFigures {
    /** The figures of one fault. */
    public static final List<String> OF_COST = List.of(
            Names.RECOVERY,
            Names.FAULT_SPELLS,
            Names.UNAVAILABLE,
            Names.PAUSED,
            Names.FAULT_WORST,
            Names.CALM_WORST,
            Names.FAULT_FAILED,
            Names.FAULT_LOST,
            Names.FAULT_DUPLICATED,
            Names.MOVED_BYTES);

    private FaultFigures() {}

    /** Adds them to each fault's phase, and to the summary. */
    public static RunResult addTo(RunResult result) {
        List<Disturbance> all = Disturbance.of(result);
        if (all.isEmpty()) {
            return result;
        }
        List<Phase> phases = new ArrayList<>(result.phases());
        for (Disturbance one : all) {
            Phase fault = one.fault();
            int index = phases.indexOf(fault);
            // What goes on into the next fault's time counts there, so that the two add up.
            Figures own = of(result, List.of(one), Math.min(one.endSeconds(), one.nextSeconds()));
            own.put(Names.FAULT_SPELLS, (double) one.spells());
            own.values()
                    .forEach(
                            (name, value) -> phases.set(index, phases.get(index).withFigure(name, value)));
        }
        Figures whole = of(result, all, Double.POSITIVE_INFINITY);
        all.stream()
                .filter(one -> one.fault().summary().containsKey(Names.MOVED_BYTES))
                .map(one -> one.fault().amount(Names.MOVED_BYTES))
                .reduce(Double::sum)
                .ifPresent(bytes -> whole.put(Names.MOVED_BYTES, bytes));
        return result.withPhases(phases).withFigures(whole);
    }

    /** Outages count by the time that they lasted, and so only once, however many faults were on. */
    private static Figures of(RunResult result, List<Disturbance> faults, double toSeconds) {
        Figures figures = new Figures();
        boolean recovered =
                faults.stream().allMatch(one -> one.recovered() && !FaultRecord.outlastedLoad(result, one.fault()));
        figures.put(
                exactIf(recovered, Names.RECOVERY),
                faults.stream().mapToDouble(Disturbance::troubledSeconds).max().orElseThrow());
        boolean allArrived = recovered
                && faults.stream()
                        .map(Disturbance::fault)
                        .allMatch(fault -> fault.amount(Names.FAULT_FAILED) + fault.amount(Names.FAULT_LOST) == 0);
        faults.stream()
                .flatMapToDouble(one -> one.worstMs().stream())
                .max()
                .ifPresent(ms -> figures.put(exactIf(allArrived, Names.FAULT_WORST), ms));
        faults.get(0).calmWorstMs().ifPresent(ms -> figures.put(Names.CALM_WORST, ms));
        double fromSeconds = faults.get(0).fault().startSeconds();
        byFigure(result).forEach((name, parts) -> {
            if (!parts.stream().allMatch(covered(Coverage.NONE))) {
                double seconds = parts.stream()
                        .flatMap(part -> part.outages().stream())
                        .mapToDouble(outage -> outage.secondsWithin(fromSeconds, toSeconds))
                        .sum();
                boolean whole = recovered
                        && parts.stream().allMatch(covered(Coverage.WHOLE))
                        && parts.stream()
                                .flatMap(part -> part.outages().stream())
                                .allMatch(outage -> outage.ended()
                                        || outage.toSeconds() > toSeconds
                                        || outage.toSeconds() < fromSeconds);
                figures.put(exactIf(whole, name), Math.round(seconds * 1e3) / 1e3);
            }
        });
        return figures;
    }

    /** The run's two figures, and those of each stream and of each group that has figures of its own. */
    private static Map<String, List<Availability>> byFigure(RunResult result) {
        Map<String, List<Availability>> parts = new TreeMap<>();
        for (Availability part : result.availability()) {
            String figure = part.ofWrites() ? Names.UNAVAILABLE : Names.PAUSED;
            List<String> names = new ArrayList<>(List.of(figure));
            if (part.stream() != null) {
                names.add(StreamNames.of(figure, part.stream()));
            }
            if (!part.ofWrites() && result.summary().containsKey(ofGroup(Names.RECEIVED, part))) {
                names.add(ofGroup(figure, part));
            }
            names.forEach(name ->
                    parts.computeIfAbsent(name, unused -> new ArrayList<>()).add(part));
        }
        return parts;
    }

    private static String ofGroup(String figure, Availability part) {
        String name = figure + "@" + part.group();
        return part.stream() == null ? name : StreamNames.of(name, part.stream());
    }

    private static Predicate<Availability> covered(Coverage coverage) {
        return part -> part.coverage() == coverage;
    }

    private static String exactIf(boolean exact, String figure) {
        return exact ? figure : Figures.atLeast(figure);
    }
}
