package io.openmessaging.benchmark.check.bottleneck;

import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.PhaseFigures;
import io.openmessaging.benchmark.result.Bottleneck;
import io.openmessaging.benchmark.result.Bottleneck.Limit;
import io.openmessaging.benchmark.result.Environment;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Weighs the signs of one phase, and says no more than they prove. */
public final class Diagnosis {
    private static final int MAX_LINES = 20;
    private static final double FAILED_PERCENT = 1;

    /** With less, a full resource could read too low to be even a suspect. */
    private static final double LOADED_SHARE = 0.85;

    private final List<WatchedHost> hosts;
    private final List<Sign> signs = new ArrayList<>();
    private final List<Link> links = new ArrayList<>();
    private final List<String> blindSpots;

    private Diagnosis(Phase phase, Environment environment, SavedSpec spec, Declarations declared) {
        PhaseFigures figures = new PhaseFigures(phase.summary());
        hosts = WatchedHost.all(environment, figures);
        for (Machine machine : Machine.of(hosts)) {
            signs.addAll(CpuSigns.of(machine));
            signs.addAll(DeviceSigns.of(machine));
            links.addAll(Link.busyOn(machine));
        }
        links.forEach(link -> link.sign().ifPresent(signs::add));
        signs.addAll(ReportedSigns.of(figures, declared));
        signs.sort(Comparator.comparing(Sign::limit)
                .thenComparing(Comparator.comparingDouble(Sign::percent).reversed()));
        blindSpots = BlindSpots.of(hosts, environment, spec);
    }

    /** A phase that {@code heldRate} got all that it asked for, so nothing limited it. */
    public static Bottleneck of(
            Phase phase, boolean heldRate, Environment environment, SavedSpec spec, Declarations declared) {
        Diagnosis diagnosis = new Diagnosis(phase, environment, spec, declared);
        double sends = failedPercent(phase.summary(), Names.FAILED, Names.ACKNOWLEDGED);
        if (sends >= FAILED_PERCENT) {
            return diagnosis.failing(Numbers.wholePercent(sends) + " of the sends");
        }
        double operations = failedPercent(phase.summary(), Names.OPERATIONS_FAILED, Names.COMPLETED);
        if (operations >= FAILED_PERCENT) {
            return diagnosis.failing(Numbers.wholePercent(operations) + " of the operations");
        }
        return heldRate ? diagnosis.held() : diagnosis.limited(phase);
    }

    private static double failedPercent(Map<String, Double> summary, String failed, String succeeded) {
        double failures = summary.getOrDefault(failed, 0.0);
        return failures == 0 ? 0 : 100 * failures / (failures + summary.getOrDefault(succeeded, 0.0));
    }

    /** Work that fails loads nothing, so idle resources prove nothing. A full one may be the cause. */
    private Bottleneck failing(String share) {
        List<Sign> full = strongest();
        return found(
                Stream.concat(Stream.of(Limit.FAILURES), full.stream().map(Sign::limit))
                        .distinct()
                        .toList(),
                "limited by failures (" + share + " failed; the errors check has the causes)"
                        + (full.isEmpty() ? "" : " and by " + name(full, " and by ")));
    }

    private Bottleneck held() {
        List<Sign> full = strongest();
        if (!full.isEmpty()) {
            return found(
                    List.of(Limit.NONE),
                    "held its target rate, but with nothing to spare in " + name(full, " and in "));
        }
        List<Sign> busy = weighing(Sign.Weight.SUSPECT);
        return found(
                List.of(Limit.NONE),
                busy.isEmpty()
                        ? "held its target rate, and nothing " + (blindSpots.isEmpty() ? "" : "that was watched ")
                                + "was saturated"
                        : "held its target rate; the busiest resource was " + name(busy, " and "));
    }

    private Bottleneck limited(Phase phase) {
        List<Sign> full = strongest();
        if (!full.isEmpty()) {
            return found(full.stream().map(Sign::limit).distinct().toList(), "limited by " + name(full, " and by "));
        }
        List<Sign> suspects = weighing(Sign.Weight.SUSPECT);
        List<String> doubts = new ArrayList<>(blindSpots);
        idleEnd(phase).ifPresent(doubts::add);
        if (!suspects.isEmpty()) {
            doubts.add(0, "it may be " + name(suspects, " or "));
        }
        return doubts.isEmpty()
                ? found(
                        List.of(Limit.NONE),
                        "nothing was saturated, so the load probably waited on round trips; try more producers, consumers, partitions or messages in flight")
                : found(List.of(Limit.UNKNOWN), "unknown: " + String.join("; ", doubts));
    }

    /** A fixed amount of work ends inside an interval, whose idle rest is in every mean. */
    private static Optional<String> idleEnd(Phase phase) {
        return Stream.of(Names.PUBLISH_SECONDS, Names.CONSUME_SECONDS, Names.COMPLETED_SECONDS)
                .map(phase.summary()::get)
                .filter(Objects::nonNull)
                .max(Double::compare)
                .filter(seconds -> seconds < LOADED_SHARE * phase.seconds())
                .map(seconds -> "the work took " + Numbers.number(seconds) + " s of the "
                        + Numbers.number(phase.seconds()) + " s that were watched; give it more to do");
    }

    private List<Sign> strongest() {
        List<Sign> full = weighing(Sign.Weight.FULL);
        return full.isEmpty() ? weighing(Sign.Weight.SYMPTOM) : full;
    }

    private List<Sign> weighing(Sign.Weight weight) {
        return signs.stream().filter(sign -> sign.weight() == weight).toList();
    }

    /** The worst of each kind stands for the others. */
    private static String name(List<Sign> signs, String between) {
        return signs.stream()
                .collect(Collectors.groupingBy(Sign::limit, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(alike -> alike.get(0).phrase()
                        + switch (alike.size()) {
                            case 1 -> "";
                            case 2 -> between + alike.get(1).phrase();
                            default -> " and " + (alike.size() - 1) + " more like it";
                        })
                .collect(Collectors.joining(between));
    }

    private Bottleneck found(List<Limit> limits, String detail) {
        List<String> evidence = new ArrayList<>();
        addSome(
                evidence,
                signs.stream()
                        .sorted(Comparator.comparing(Sign::weight))
                        .map(Sign::phrase)
                        .filter(phrase -> !detail.contains(phrase))
                        .toList());
        addSome(
                evidence,
                hosts.stream()
                        .sorted(Comparator.comparingDouble(WatchedHost::fullness)
                                .reversed())
                        .flatMap(host -> host.evidence().stream())
                        .toList());
        blindSpots.stream().filter(spot -> !detail.contains(spot)).forEach(evidence::add);
        return new Bottleneck(limits, detail + burst(), evidence);
    }

    /** Whatever limited the phase, a rate that rests on a burst must not pass for one that can be held. */
    private String burst() {
        return links.stream()
                .filter(Link::bursts)
                .max(Comparator.comparingDouble(Link::busy))
                .map(link -> "; this rate may not last, since " + link.what() + " ran at "
                        + Numbers.wholePercent(link.busy()) + " of the speed that it sustains")
                .orElse("");
    }

    private static void addSome(List<String> evidence, List<String> lines) {
        lines.stream().limit(MAX_LINES).forEach(evidence::add);
        if (lines.size() > MAX_LINES) {
            evidence.add("and " + (lines.size() - MAX_LINES) + " more");
        }
    }
}
