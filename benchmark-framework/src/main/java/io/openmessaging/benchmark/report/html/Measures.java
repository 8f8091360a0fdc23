package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Yardstick;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Cost;
import io.openmessaging.benchmark.result.Disturbance;
import io.openmessaging.benchmark.result.RunResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The figures that some runs have, and which of them a reader wants first. */
final class Measures {
    private static final List<String> ACTIVITIES =
            List.of("publish", "consume", "total", "drain", "completed", "sustained", "fetch", "upload");
    private static final List<String> LATENCIES =
            List.of(Names.PUBLISH, Names.END_TO_END, "fetch", "firstByte", "upload");
    /** OMB's definitions, which are shown first only for a run that lacks ours. */
    private static final Map<String, String> STAND_INS =
            Map.of(Names.PUBLISH, Names.SERVICE, Names.END_TO_END, Names.END_TO_END_BY_TIMESTAMP);

    private static final Pattern BACKGROUND = Pattern.compile("lateness|service|endToEndByTimestamp|.*[.@].*");

    private final Map<String, String> units = new HashMap<>();
    private final Set<String> present = new HashSet<>();
    private final Set<String> latencies = new LinkedHashSet<>();
    private final boolean flatOut;

    Measures(List<RunResult> runs) {
        flatOut = runs.stream().anyMatch(Yardstick::isClosedLoop);
        for (RunResult run : runs) {
            units.putAll(run.units());
            present.addAll(run.summary().keySet());
        }
        for (String latency : LATENCIES) {
            if (runs.stream().anyMatch(run -> has(run, latency))) {
                latencies.add(latency);
            }
            String standIn = STAND_INS.get(latency);
            if (standIn != null && runs.stream().anyMatch(run -> !has(run, latency) && has(run, standIn))) {
                latencies.add(standIn);
            }
        }
        runs.stream()
                .flatMap(run -> run.percentiles().keySet().stream())
                .filter(name -> !BACKGROUND.matcher(name).matches())
                .sorted()
                .forEach(latencies::add);
    }

    private static boolean has(RunResult run, String latency) {
        return run.summary().containsKey(latency + ".p50Ms")
                || run.summary().containsKey(Figures.missing(latency))
                || run.timeline().series().containsKey(latency + ".p50Ms");
    }

    Measure named(String name) {
        return new Measure(name, units.getOrDefault(name, units.getOrDefault(Figures.atLeast(name), "")));
    }

    /** The names of the main histograms. */
    List<String> latencies() {
        return List.copyOf(latencies);
    }

    /** What the load did, such as publishing or fetching. */
    List<String> activities() {
        return Stream.concat(ACTIVITIES.stream(), latencies.stream()).distinct().toList();
    }

    /** A few figures that sum a run up: how much went through, and how fast. */
    List<Measure> main() {
        List<String> names = new ArrayList<>(List.of(Cost.MESSAGES_PER_CENT, "maxRate"));
        activities().stream()
                .map(stem -> stem + ".rate")
                .filter(present::contains)
                .limit(1)
                .forEach(names::add);
        activities().stream().filter(stem -> !stem.equals("total")).forEach(stem -> names.add(stem + ".MiBps"));
        // At a fixed rate these say only that the rate was kept.
        if (flatOut && present.contains("total.peakMiBps")) {
            names.addAll(List.of("total.MiBps", "total.peakMiBps", "total.variationPercent"));
        }
        latencies.forEach(stem -> names.add(stem + ".p99Ms"));
        names.add(Disturbance.RECOVERY);
        names.add("millionMessagesPerCent");
        return names.stream()
                .filter(name -> present.contains(name) || present.contains(Figures.atLeast(name)))
                .map(this::named)
                .toList();
    }
}
