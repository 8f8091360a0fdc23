package io.openmessaging.benchmark.metrics;

import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Better;
import io.openmessaging.benchmark.spi.Metric.Trait;
import java.util.List;

/** A way to derive a figure from a metric: how the figure's name ends, and what it inherits. */
public enum Statistic {
    P50(".p50Ms", "p50 %s", 50),
    P95(".p95Ms", "p95 %s", 95),
    P99(".p99Ms", "p99 %s", 99),
    P999(".p999Ms", "p99.9 %s", 99.9),
    P9999(".p9999Ms", "p99.99 %s", 99.99),
    SLOWEST(".maxMs", "maximum %s", 100),
    FASTEST(".minMs", "least %s"),
    MEAN(".avgMs", "mean %s"),
    COUNT(".count", "samples of %s"),
    MISSING(".missing", "samples missing from %s"),
    AT_LEAST(".atLeast", "lower bound of %s"),
    HIGHEST(".max", "highest %s"),
    PER_SECOND(".perSecond", "%s a second"),
    RATE(".rate", "%s rate"),
    THROUGHPUT(".MiBps", "%s throughput"),
    PER_BYTE_CONSUMED(".perByteConsumed", "%s bytes for each byte consumed");

    public static final List<Statistic> PERCENTILES = List.of(P50, P95, P99, P999, P9999);
    public static final List<Statistic> DURATIONS = List.of(FASTEST, MEAN, P50, P95, P99, P999, P9999, SLOWEST);

    final String suffix;
    private final String words;
    private final double percentile;

    Statistic(String suffix, String words) {
        this(suffix, words, Double.NaN);
    }

    Statistic(String suffix, String words, double percentile) {
        this.suffix = suffix;
        this.words = words;
        this.percentile = percentile;
    }

    /** NaN unless it is a percentile or the maximum. */
    public double percentile() {
        return percentile;
    }

    /** In a word, beside the name of its latency: "p99.9", "max". */
    public String label() {
        return this == SLOWEST ? "max" : words.formatted("").strip();
    }

    /** The name of this figure of a metric. A {@code @source} stays at the end. */
    public String of(String metric) {
        String name = withoutSource(metric);
        String stem = countedAs().isEmpty() ? name : name.substring(0, name.lastIndexOf('.'));
        return stem + suffix + metric.substring(name.length());
    }

    /** Not in {@link Declarations}: that is built from {@link Names}, which is built from here, and two threads would deadlock. */
    static String withoutSource(String figure) {
        int at = figure.indexOf('@');
        return at < 0 ? figure : figure.substring(0, at);
    }

    public boolean isGivenBy(String counter) {
        return countedAs().stream().anyMatch(withoutSource(counter)::endsWith);
    }

    /** The last words of the counters that give this figure, which it replaces. Empty when it follows a whole name. */
    List<String> countedAs() {
        return switch (this) {
            case RATE -> List.of(".messages", ".operations");
            case THROUGHPUT, PER_BYTE_CONSUMED -> List.of(".bytes");
            default -> List.of();
        };
    }

    Metric derive(Metric from) {
        String name = of(from.name());
        String said = words.formatted(from.words());
        return switch (this) {
            case COUNT -> new Metric(name, "samples", Better.HIGHER, said, ofCount(from), null);
            case MISSING -> new Metric(name, "samples", Better.LOWER, said, ofCount(from), null);
            case PER_BYTE_CONSUMED -> Metric.of(name, "B/B", Better.LOWER, said);
            case THROUGHPUT -> new Metric(name, "MiB/s", from.better(), said, from.traits(), null);
            case RATE, PER_SECOND -> new Metric(name, from.unit() + "/s", from.better(), said, from.traits(), null);
            default -> new Metric(name, from.unit(), from.better(), said, from.traits(), null);
        };
    }

    /** A count of a latency's samples is about the same thing, but is no latency. */
    private static List<Trait> ofCount(Metric latency) {
        List<Trait> own = List.of(Trait.LATENCY, Trait.HEADLINE, Trait.JUDGED, Trait.FROM_DUE_TIME);
        return latency.traits().stream().filter(trait -> !own.contains(trait)).toList();
    }
}
