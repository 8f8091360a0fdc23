package io.openmessaging.benchmark.report;

import io.openmessaging.benchmark.analysis.Yardstick;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Cost;
import io.openmessaging.benchmark.result.Disturbance;
import io.openmessaging.benchmark.result.RunResult;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** A figure that belongs in a short table: its name in the summary, and how a heading calls it. */
record Headline(String name, String subject, String unit) {
    private static final List<String> MESSAGING_ORDER = List.of("publish", "consume", "drain", "endToEnd");
    private static final Pattern BACKGROUND =
            Pattern.compile("(generator|broker|host|total|lateness|service)(\\..*)?|.*@.*");
    private static final Map<String, String> SUBJECTS = Map.of(
            Names.END_TO_END, "End-to-end",
            Names.SERVICE, "Service",
            Names.END_TO_END_BY_TIMESTAMP, "By timestamp");

    /** Those that at least one of the runs has. A brief list fits across a screen. */
    static List<Headline> of(List<RunResult> runs, boolean brief) {
        List<Headline> all = new ArrayList<>(List.of(new Headline("maxRate", "Max rate", "msg/s")));
        List<String> stems = stems(runs);
        for (String stem : stems) {
            String unit = MESSAGING_ORDER.contains(stem) ? "msg/s" : "ops/s";
            if (!brief || !stem.equals("consume")) {
                all.add(new Headline(stem + ".rate", subject(stem), unit));
            }
            all.add(new Headline(stem + ".MiBps", subject(stem), "MiB/s"));
        }
        for (String stem : stems) {
            for (String statistic : brief ? List.of("p50", "p99") : List.of("p50", "p99", "p99.9", "max")) {
                all.add(new Headline(stem + "." + statistic.replace(".", "") + "Ms", subject(stem), statistic + " ms"));
            }
        }
        // At a fixed rate these say only that the rate was kept.
        if (!brief
                && runs.stream()
                        .anyMatch(run -> Yardstick.isClosedLoop(run)
                                && run.figure("total.peakMiBps").isPresent())) {
            all.add(new Headline("total.MiBps", "Total", "MiB/s"));
            all.add(new Headline("total.peakMiBps", "Total, peak", "MiB/s"));
            all.add(new Headline("total.variationPercent", "Total, variation", "%"));
        }
        all.add(new Headline(Disturbance.RECOVERY, "Recovery", "s"));
        all.add(new Headline(Cost.MESSAGES_PER_CENT, "Value", "M msg/cent"));
        all.add(new Headline(Cost.PER_TIB, "Cost", "per TiB"));
        all.removeIf(figure -> runs.stream().noneMatch(run -> figure.isIn(run.summary())));
        return all;
    }

    /** The least that a percentile can be, when messages that are missing reach it. */
    Optional<Double> lowerBound(Map<String, Double> summary) {
        return Optional.ofNullable(summary.get(Figures.atLeast(name)));
    }

    private boolean isIn(Map<String, Double> summary) {
        return summary.containsKey(name) || lowerBound(summary).isPresent();
    }

    /** Whether this is a percentile of too few samples to be believed. */
    boolean isThin(Map<String, Double> summary) {
        return Figures.isThin(name, summary);
    }

    private static List<String> stems(List<RunResult> runs) {
        Set<String> stems = new LinkedHashSet<>(MESSAGING_ORDER);
        for (RunResult run : runs) {
            Set<String> names = new TreeSet<>(run.summary().keySet());
            // OMB's definitions stand in only where ours are missing, and under their own headings.
            if (!hasMedian(names, Names.PUBLISH) && names.contains("publish.rate")) {
                stems.add(Names.SERVICE);
            }
            if (!hasMedian(names, Names.END_TO_END)) {
                stems.add(Names.END_TO_END_BY_TIMESTAMP);
            }
            if (run.spec().workload().has("operation")
                    || !(names.contains("publish.rate") || names.contains("consume.rate"))) {
                names.stream()
                        .filter(name -> name.matches(".+\\.(rate|MiBps|p50Ms)"))
                        .map(name -> name.substring(0, name.lastIndexOf('.')))
                        .filter(stem -> !BACKGROUND.matcher(stem).matches() && !SUBJECTS.containsKey(stem))
                        .forEach(stems::add);
            }
        }
        return List.copyOf(stems);
    }

    private static boolean hasMedian(Set<String> names, String stem) {
        return names.contains(stem + ".p50Ms") || names.contains(Figures.atLeast(stem + ".p50Ms"));
    }

    private static String subject(String stem) {
        return SUBJECTS.getOrDefault(
                stem,
                Character.toUpperCase(stem.charAt(0))
                        + stem.substring(1).replaceAll("(?=[A-Z])", " ").toLowerCase(Locale.ROOT));
    }
}
