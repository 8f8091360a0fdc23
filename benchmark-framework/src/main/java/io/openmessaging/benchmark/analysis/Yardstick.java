package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.check.Checks;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.result.Cost;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.SearchStep;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.Check;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Which figure a verdict is about when none is named, and which way is better. */
public final class Yardstick {
    /** For a search whose result does not state its own. */
    private static final double SEARCH_RESOLUTION = 1.04;
    /** Runs that kept one target rate agree more closely than this. */
    private static final double SAME_RATE = 1.05;

    private static final Pattern MORE_IS_BETTER = Pattern.compile("maxRate|millionMessagesPerCent|.*IdlePercent"
            + "|(?!broker\\.(in|out)\\.).*\\.(rate|MiBps|peakMiBps|count|messages|operations|bytes|sent)");
    private static final Pattern LESS_IS_BETTER =
            Pattern.compile("costPer.*|backlog(\\.max)?|.*(Ms|Errors|Timeouts|Lag)"
                    + "|.*\\.(seconds|cpuNsPerMessage|cpuNanos|cpuCores|cpuPercent|gcPercent|variationPercent|publishP99Ratio"
                    + "|perByteConsumed|failed|unsent|missing|duplicated|retries)");
    private static final Pattern THROUGHPUT_OR_ITS_COST = Pattern.compile(
            "maxRate|millionMessagesPerCent|costPerTiB|(publish|consume|total|completed|sustained)\\.(rate|MiBps)");
    private static final Map<String, String> IN_BYTES = Map.of(
            "maxRate",
            "publish.MiBps",
            "publish.rate",
            "publish.MiBps",
            "consume.rate",
            "consume.MiBps",
            Cost.MESSAGES_PER_CENT,
            Cost.PER_TIB);
    private static final List<String> CAPACITY = List.of("maxRate", "drain.MiBps");
    private static final List<String> THROUGHPUT = List.of("publish.rate", "consume.rate");
    private static final List<String> OPERATIONS = List.of("fetch.p50Ms", "firstByte.p50Ms", "upload.p50Ms");
    private static final List<String> LATENCY = List.of("endToEnd.p99Ms", "publish.p99Ms", "service.p99Ms");

    private Yardstick() {}

    /** Which way a figure is better. */
    public enum Direction {
        HIGHER,
        LOWER,
        /** Neither way is, or it is not known which. */
        NONE
    }

    /** More work done is better, and so are less time, cost and trouble. */
    public static Direction direction(String metric) {
        String name = withoutSource(metric);
        if (MORE_IS_BETTER.matcher(name).matches()) {
            return Direction.HIGHER;
        }
        return LESS_IS_BETTER.matcher(name).matches() ? Direction.LOWER : Direction.NONE;
    }

    /** Whether a figure is the load's throughput, or follows from it. */
    static boolean isThroughput(String metric) {
        return THROUGHPUT_OR_ITS_COST.matcher(withoutSource(metric)).matches();
    }

    /** A search tries rates that lie this ratio apart, and the run is then held at the one that it found. */
    static double resolution(RunResult run, String metric) {
        return isThroughput(metric) && run.figure("maxRate").isPresent()
                ? SearchStep.withResolution(run).figure(SearchStep.RESOLUTION).orElse(SEARCH_RESOLUTION)
                : 1;
    }

    /** Present when messages that are missing reach this percentile, so that it has no value. */
    static Optional<Double> lowerBound(RunResult run, String metric) {
        return run.figure(Figures.atLeast(metric));
    }

    private static String withoutSource(String metric) {
        return metric.split("@", 2)[0];
    }

    public static boolean isLatency(String metric) {
        return metric.matches(".*Ms(@.*)?");
    }

    /** Capacity where it was sought, throughput where no rate was kept, and otherwise latency. */
    public static String defaultMetric(List<RunResult> runs) {
        List<RunResult> measured =
                runs.stream().filter(run -> !run.summary().isEmpty()).toList();
        List<RunResult> completed = measured.stream()
                .filter(run -> run.status() == Status.COMPLETED)
                .toList();
        List<RunResult> judged = completed.isEmpty() ? measured : completed;
        String usual = usualMetric(judged);
        boolean sizesDiffer = judged.stream()
                        .map(run -> run.spec().workload().text("messageSize"))
                        .distinct()
                        .count()
                > 1;
        return Optional.ofNullable(IN_BYTES.get(usual))
                .filter(bytes -> sizesDiffer && judged.stream().allMatch(run -> measures(run, bytes)))
                .orElse(usual);
    }

    private static String usualMetric(List<RunResult> judged) {
        // At a fixed rate, cost would only repeat the price. A run without a price stays out of a priced comparison.
        if (judged.stream()
                .anyMatch(run -> run.figure(Cost.MESSAGES_PER_CENT).isPresent()
                        && (isClosedLoop(run) || !run.search().isEmpty()))) {
            return Cost.MESSAGES_PER_CENT;
        }
        // A side whose search found no rate must not move the others to a figure that it has.
        if (judged.stream().anyMatch(run -> measures(run, "maxRate"))
                && judged.stream().noneMatch(run -> run.search().isEmpty())) {
            return "maxRate";
        }
        List<String> wanted = new ArrayList<>(CAPACITY);
        if (judged.stream().anyMatch(run -> run.spec().workload().has("operation"))) {
            wanted.addAll(OPERATIONS);
        }
        // Producers that kept their rate publish the same on every side.
        if (judged.stream().allMatch(Checks::consumersFellBehind)) {
            wanted.add("consume.rate");
        }
        if (judged.stream().anyMatch(Yardstick::isClosedLoop)
                || judged.stream().allMatch(Yardstick::isSaturated)
                || isFlatOutInOmb(judged)) {
            wanted.addAll(THROUGHPUT);
        }
        // Without stamps, this is the only latency of ours that covers the consumers.
        if (judged.stream()
                .allMatch(run -> run.totals().received() > 0 && !run.totals().stamped())) {
            wanted.add("endToEndByTimestamp.p99Ms");
        }
        wanted.addAll(LATENCY);
        wanted.addAll(THROUGHPUT);
        wanted.addAll(OPERATIONS);
        judged.stream()
                .limit(1)
                .flatMap(run -> run.summary().keySet().stream())
                .filter(name -> name.endsWith(".p50Ms"))
                .sorted()
                .forEach(wanted::add);
        return wanted.stream()
                .filter(metric -> !judged.isEmpty() && judged.stream().allMatch(run -> measures(run, metric)))
                .findFirst()
                .orElse("publish.rate");
    }

    private static boolean measures(RunResult run, String metric) {
        return run.figure(metric).or(() -> lowerBound(run, metric)).isPresent();
    }

    /** OMB's files have no phases and seldom name a target, but runs of one workload that differ in rate kept none. */
    private static boolean isFlatOutInOmb(List<RunResult> runs) {
        List<RunResult> imported =
                runs.stream().filter(run -> run.phases().isEmpty()).toList();
        DoubleSummaryStatistics rates = runs.stream()
                .flatMap(run -> run.figure("publish.rate").stream())
                .collect(Collectors.summarizingDouble(Double::doubleValue));
        boolean oneWorkload = runs.stream()
                        .map(run -> run.spec().workload().text("name"))
                        .distinct()
                        .count()
                == 1;
        return imported.stream().anyMatch(Yardstick::isSaturated)
                || (!imported.isEmpty() && oneWorkload && rates.getMax() > SAME_RATE * rates.getMin());
    }

    /** The run had no schedule, so it timed from the send. */
    public static boolean isClosedLoop(RunResult run) {
        List<Phase> measured = run.measuredPhases();
        return !measured.isEmpty() && measured.stream().allMatch(phase -> phase.targetRate() == null);
    }

    /** The run fell short of its target rate. */
    public static boolean isSaturated(RunResult run) {
        return run.check("rate")
                .filter(check -> check.verdict().compareTo(Check.Verdict.WARN) >= 0)
                .isPresent();
    }
}
