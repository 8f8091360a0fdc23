package io.openmessaging.benchmark.result.usage;

import static io.openmessaging.benchmark.result.usage.UsageFigures.rateOf;

import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.usage.Usage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes one figure of each counter of {@link Usage}, from the best form of it that is whole and the run's own. */
public final class UsageRules {
    private static final double OWN_WITHIN = 0.05;
    /** The servers and the clients are not read at one instant, which shows in a short span. */
    private static final double SKEW_SECONDS = 0.25;

    private static final double IDLE_MIBPS = 0.001;
    private static final double MOST_UNWATCHED = 0.5;
    private static final Set<String> NAMES = Stream.concat(
                    Stream.of(Names.CROSS_ZONE_PER_BYTE),
                    Usage.ALL.stream().flatMap(UsageRules::forms).flatMap(UsageRules::names))
            .collect(Collectors.toUnmodifiableSet());

    private UsageRules() {}

    /** Whether it is a figure of any form. Those hold only for all workers together, and over more than an interval. */
    public static boolean covers(String figure) {
        return NAMES.contains(figure);
    }

    /**
     * Replaces the forms by the figures. A derived one also stays under its form's name, which is how it says so.
     *
     * @param busySeconds less than the span's seconds where work of a fixed size ended within it
     */
    public static void refine(Figures figures, Metrics metrics, double seconds, double busySeconds) {
        Map<String, Double> counted = new HashMap<>();
        Usage.ALL.stream()
                .flatMap(UsageRules::forms)
                .filter(form -> metrics.counter(Usage.gapIn(form).name()) == 0)
                .forEach(form -> figures.get(rateOf(form)).ifPresent(rate -> counted.put(form.name(), rate)));
        if (!countsTheRun(counted, seconds)) {
            metrics.declared().stream()
                    .filter(metric -> metric.is(Metric.Trait.BROKER_SUM))
                    .forEach(metric -> counted.remove(metric.name()));
        }
        if (!counted.containsKey(Usage.ofSystem(Usage.WRITTEN).name())) {
            deriveStoreUse(counted, metrics, seconds);
        }
        counted.remove(Usage.ofSystem(Usage.WRITTEN).name());
        figures.removeIf(UsageRules::covers);
        for (Metric counter : Usage.ALL) {
            forms(counter)
                    .filter(form -> counted.containsKey(form.name()))
                    .findFirst()
                    .ifPresent(form -> {
                        double rate = counted.getOrDefault(form.name(), Double.NaN) * (seconds / busySeconds);
                        figures.put(rateOf(counter), rate);
                        if (form.is(Metric.Trait.DERIVED)) {
                            figures.put(
                                    rateOf(form), declaration(rateOf(counter)).unit(), rate);
                        }
                    });
        }
        double between = Usage.CROSS_ZONE.stream()
                .mapToDouble(counter -> figures.get(rateOf(counter)).orElse(Double.NaN))
                .sum();
        figures.get(rateOf(Usage.WRITTEN))
                .ifPresent(written -> figures.put(Names.CROSS_ZONE_PER_BYTE, between / written));
    }

    /** Only the servers count a store's use. Where they answered for most of the time, that stands for all of it. */
    private static void deriveStoreUse(Map<String, Double> counted, Metrics metrics, double seconds) {
        double watched = metrics.counter(Names.BROKER_WATCHED_NANOS) / 1e9;
        if (watched == 0 || Math.abs(watched - seconds) > MOST_UNWATCHED * seconds) {
            return;
        }
        Figures rates = new Figures();
        Map<String, Double> seen = new HashMap<>(counted);
        Usage.ALL.stream()
                .flatMap(UsageRules::forms)
                .filter(form -> metrics.counters().containsKey(form.name())
                        && metrics.counter(Usage.gapIn(form).name()) == 0
                        && !counted.containsKey(form.name()))
                .forEach(form -> {
                    rates.putThroughput(form.name(), form.unit(), metrics.counter(form.name()) / watched);
                    rates.get(rateOf(form)).ifPresent(rate -> seen.put(form.name(), rate));
                });
        if (countsTheRun(seen, seconds)) {
            for (Metric counter : List.of(Usage.STORE, Usage.PUTS, Usage.GETS, Usage.SEGMENTS)) {
                forms(counter)
                        .flatMap(form -> Stream.ofNullable(seen.get(form.name())))
                        .findFirst()
                        .ifPresent(rate -> counted.put(Usage.derived(counter).name(), rate));
            }
        }
    }

    /** A run's declarations, in which the figures that its summary has only as derived ones say so. */
    public static List<Metric> declarations(Collection<Metric> reported, Map<String, Double> summary) {
        List<Metric> all = new ArrayList<>(reported);
        for (Metric counter : Usage.ALL) {
            if (summary.containsKey(rateOf(Usage.derived(counter)))) {
                all.add(Usage.derived(counter).named(counter.name()));
                if (Usage.CROSS_ZONE.contains(counter)) {
                    Metric ratio = declaration(Names.CROSS_ZONE_PER_BYTE).with(Metric.Trait.DERIVED);
                    all.add(new Metric(
                            ratio.name(),
                            ratio.unit(),
                            ratio.better(),
                            ratio.words() + " (partly derived)",
                            ratio.traits(),
                            null));
                }
            }
        }
        return all;
    }

    /** The system's counts are too high where others write to it, and too low where a server has joined that nobody reads. */
    private static boolean countsTheRun(Map<String, Double> counted, double seconds) {
        double own = counted.getOrDefault(Usage.WRITTEN.name(), Double.NaN);
        return Optional.ofNullable(counted.get(Usage.ofSystem(Usage.WRITTEN).name()))
                .filter(all -> Math.abs(all - own) <= own * (OWN_WITHIN + SKEW_SECONDS / seconds) + IDLE_MIBPS)
                .isPresent();
    }

    private static Metric declaration(String figure) {
        return Declarations.ENGINE.find(figure).orElseThrow();
    }

    /** From best to worst. */
    private static Stream<Metric> forms(Metric counter) {
        return Stream.of(Usage.ofSystem(counter), counter, Usage.derived(counter));
    }

    private static Stream<String> names(Metric form) {
        String gaps = Usage.gapIn(form).name();
        return Stream.of(form.name(), rateOf(form), gaps, Statistic.PER_SECOND.of(gaps));
    }
}
