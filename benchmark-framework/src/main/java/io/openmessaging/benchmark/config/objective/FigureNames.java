package io.openmessaging.benchmark.config.objective;

import io.openmessaging.benchmark.loader.Extensions;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.operation.OperationType;
import io.openmessaging.benchmark.text.Spelling;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a misspelt figure from a real one, before there is a run to look in. */
public final class FigureNames {
    /** The counts among a run's totals. */
    public static final List<String> TOTALS = Stream.of(
                    "sent acknowledged failed aborted unfinished unsent probes received lost unread removed superseded"
                            .concat(" duplicated outOfOrder damaged foreign abortedReceived")
                            .split(" "))
            .map(Objective.TOTALS::concat)
            .toList();

    private static final Pattern PERCENTILE = Pattern.compile("(?i)(.+)\\.p[\\d.]+(ms)?");
    /** What people call the end-to-end latency. */
    private static final Pattern NICKNAME = Pattern.compile("(?i)(?:e2e|latency|endToEndLatency)((?:\\.p\\d.*)?)");

    private static final List<String> USUAL = usual();

    private FigureNames() {}

    private static List<String> usual() {
        List<Metric> ofOperations = Extensions.of(OperationType.class).stream()
                .flatMap(type -> type.latencies().stream())
                .flatMap(call -> Stream.of(
                        Metric.latency(call, call),
                        Metric.of(call + ".bytes", "B", Metric.Better.HIGHER, call)
                                .with(Metric.Trait.THROUGHPUT)))
                .toList();
        List<String> usual = new ArrayList<>(TOTALS);
        for (Metric metric : new Declarations(ofOperations).all()) {
            if (metric.is(Metric.Trait.LATENCY)) {
                EnumSet.range(Statistic.P50, Statistic.MISSING)
                        .forEach(statistic -> usual.add(statistic.of(metric.name())));
            } else {
                usual.add(metric.name());
                Stream.of(Statistic.RATE, Statistic.THROUGHPUT)
                        .filter(statistic -> statistic.isGivenBy(metric.name()))
                        .forEach(statistic -> usual.add(statistic.of(metric.name())));
            }
        }
        return List.copyOf(usual);
    }

    /** A usual figure in any letter case is that figure. */
    static String inOwnCase(String figure) {
        String name = Declarations.withoutSource(figure);
        return USUAL.stream().filter(name::equalsIgnoreCase).findFirst().orElse(name) + figure.substring(name.length());
    }

    /** Whether the engine or an installed operation gives a figure of this name. */
    public static boolean isKnown(String figure) {
        String name = Declarations.withoutSource(figure);
        return USUAL.contains(name)
                || (Declarations.statistic(name).equals(Optional.of(Statistic.HIGHEST))
                        && Declarations.ENGINE
                                .find(name)
                                .filter(metric -> !metric.is(Metric.Trait.LATENCY))
                                .isPresent());
    }

    /** What was probably meant. Empty for a real figure, and for a name that may be a driver's own. */
    public static Optional<String> correction(String figure) {
        String name = Declarations.withoutSource(figure);
        if (isKnown(name)) {
            return Optional.empty();
        }
        return ofNickname(name)
                .or(() -> Spelling.nearMiss(name, USUAL))
                .or(() -> ofPercentile(name))
                .or(() -> USUAL.stream()
                        .filter(usual -> usual.equals(name + ".p99Ms") || usual.equals(Objective.TOTALS + name))
                        .findFirst())
                .or(() -> ofOwnLatency(name))
                .map(meant -> meant + figure.substring(name.length()));
    }

    private static Optional<String> ofNickname(String name) {
        return Optional.of(NICKNAME.matcher(name))
                .filter(Matcher::matches)
                .map(parts -> Names.END_TO_END + parts.group(1))
                .map(meant -> correction(meant).orElse(meant));
    }

    /** A driver's own latency has the same percentiles as ours. */
    private static Optional<String> ofPercentile(String name) {
        Matcher parts = PERCENTILE.matcher(name.contains(".") ? name : Names.END_TO_END + "." + name);
        if (!parts.matches()) {
            return Optional.empty();
        }
        List<String> real = Statistic.PERCENTILES.stream()
                .map(point -> point.of(parts.group(1)))
                .toList();
        String typed = parts.group() + (parts.group(2) == null ? "Ms" : "");
        return real.contains(name)
                ? Optional.empty()
                : Spelling.nearMiss(typed, real).or(() -> Optional.of(Statistic.P99.of(parts.group(1))));
    }

    /** No driver adds to the figures of the engine's main latencies. */
    private static Optional<String> ofOwnLatency(String name) {
        return Declarations.ENGINE.headlineLatencies().stream()
                .filter(latency -> name.startsWith(latency + "."))
                .filter(latency -> Declarations.ENGINE.find(name).isEmpty())
                .findFirst()
                .map(latency -> USUAL.stream()
                        .filter(usual -> usual.startsWith(name))
                        .findFirst()
                        .orElse(Statistic.P99.of(latency)));
    }

    /** Why this cannot be a figure, with the fix. Empty if it can. */
    public static Optional<String> refusal(String figure) {
        return correction(figure)
                .map(meant -> "did you mean " + meant + "?")
                .or(() -> Optional.of("the totals are " + String.join(", ", TOTALS))
                        .filter(all -> figure.startsWith(Objective.TOTALS) && !isKnown(figure)))
                .map(fix -> figure + " is not a figure; " + fix);
    }
}
