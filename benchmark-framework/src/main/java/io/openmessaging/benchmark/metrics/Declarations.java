package io.openmessaging.benchmark.metrics;

import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.usage.Usage;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what a figure means, among the engine's declarations and those of a run. Only here is a name taken apart. */
public final class Declarations {
    public static final Declarations ENGINE = new Declarations(List.of());

    private final Map<String, Metric> byName = new LinkedHashMap<>();

    public Declarations(Collection<Metric> ofRun) {
        Stream.of(Names.DECLARED, Telemetry.DECLARED, Usage.ALL, ofRun)
                .flatMap(Collection::stream)
                .forEach(metric -> byName.put(metric.name(), metric));
    }

    /** The figure's own declaration, or the one that it inherits. Empty when nobody declared it. */
    public Optional<Metric> find(String figure) {
        String name = withoutSource(figure);
        return Optional.ofNullable(byName.get(name))
                .or(() -> statistic(name)
                        .flatMap(statistic -> origins(name)
                                .flatMap(origin -> find(origin).stream())
                                .findFirst()
                                .map(statistic::derive)))
                .map(metric -> metric.named(figure));
    }

    public boolean is(String figure, Metric.Trait trait) {
        return find(figure).filter(metric -> metric.is(trait)).isPresent();
    }

    /** The names of the latencies of the load itself, and not of what goes on behind it. */
    public List<String> headlineLatencies() {
        return byName.values().stream()
                .filter(metric -> metric.is(Metric.Trait.LATENCY) && metric.is(Metric.Trait.HEADLINE))
                .map(Metric::name)
                .toList();
    }

    public List<Metric> all() {
        return List.copyOf(byName.values());
    }

    /** Those that these figures have or inherit. */
    public List<Metric> behind(Collection<String> figures) {
        Collection<String> names = figures.stream()
                .map(Declarations::withoutSource)
                .flatMap(name -> Stream.concat(Stream.of(name), origins(name)))
                .collect(Collectors.toSet());
        return all().stream().filter(metric -> names.contains(metric.name())).toList();
    }

    /** Empty for a figure that is a metric's own total or mean. */
    public static Optional<Statistic> statistic(String figure) {
        String name = withoutSource(figure);
        return Stream.of(Statistic.values())
                .filter(statistic -> name.endsWith(statistic.suffix))
                .findFirst();
    }

    /** The metrics that a figure may have been derived from, with the figure's source. */
    public static Stream<String> origins(String figure) {
        String name = withoutSource(figure);
        return statistic(name).stream().flatMap(statistic -> {
            String stem = name.substring(0, name.length() - statistic.suffix.length());
            List<String> endings = statistic.countedAs().isEmpty() ? List.of("") : statistic.countedAs();
            return endings.stream().map(ending -> stem + ending + figure.substring(name.length()));
        });
    }

    /** What follows the {@code @}; empty for a figure of the whole run. */
    public static String source(String figure) {
        int at = figure.indexOf('@');
        return at < 0 ? "" : figure.substring(at + 1);
    }

    public static String withoutSource(String figure) {
        return Statistic.withoutSource(figure);
    }
}
