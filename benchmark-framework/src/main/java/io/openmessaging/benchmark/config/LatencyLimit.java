package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.text.Quantities;
import io.openmessaging.benchmark.text.Spelling;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A bound on one latency figure, such as {@code endToEnd.p99Ms < 50}. */
public record LatencyLimit(String figure, double ms) {
    private static final List<String> FIGURES = Stream.of("publish", "endToEnd", "endToEndByTimestamp", "service")
            .flatMap(latency -> Stream.of("avg", "p50", "p95", "p99", "p999", "p9999", "max")
                    .map(point -> latency + "." + point + "Ms"))
            .toList();
    private static final Pattern FORM = Pattern.compile("\\s*([\\w.]+)\\s*(?:<=?|\u2264)\\s*([\\d._]+)\\s*(?:ms)?\\s*");

    /** Throws an {@link IllegalArgumentException} with the cause and the fix. */
    public static LatencyLimit parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches() || Quantities.number(parts.group(2)).signum() <= 0) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a figure and its milliseconds, such as endToEnd.p99Ms < 50");
        }
        String typed = parts.group(1);
        String figure = FIGURES.stream()
                .filter(typed::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(typed + " is not a latency figure; "
                        + Spelling.nearMiss(typed, FIGURES)
                                .map(name -> "did you mean " + name + "?")
                                .orElse("write one like publish.p99Ms or endToEnd.avgMs")));
        return new LatencyLimit(figure, Quantities.number(parts.group(2)).doubleValue());
    }

    /** What a set of figures says of a limit. */
    public enum Verdict {
        MET,
        MISSED,
        /** The figure has no samples, and no message is missing from it. */
        UNKNOWN
    }

    /** A figure that missing messages reach is missed whatever its lower bound, since they never finished. */
    public Verdict judge(Map<String, Double> figures) {
        Double value = figures.get(figure);
        if (value == null) {
            return figures.containsKey(figure + ".atLeast") ? Verdict.MISSED : Verdict.UNKNOWN;
        }
        return value < ms ? Verdict.MET : Verdict.MISSED;
    }

    public boolean holdsIn(Map<String, Double> figures) {
        return judge(figures) == Verdict.MET;
    }

    @Override
    public String toString() {
        return figure + " < " + BigDecimal.valueOf(ms).stripTrailingZeros().toPlainString();
    }
}
