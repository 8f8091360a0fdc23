package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.check.Checks;
import io.openmessaging.benchmark.result.Cost;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.Check;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Which figure a verdict is about when none is named, and which way is better. */
public final class Yardstick {
    private static final Pattern WORK_DONE = Pattern.compile(
            "(maxRate|millionMessagesPerCent|.*\\.(rate|MiBps|peakMiBps|count|messages|operations|bytes|sent))(@.*)?");
    private static final List<String> CAPACITY = List.of("maxRate", "drain.MiBps");
    private static final List<String> THROUGHPUT = List.of("publish.rate", "consume.rate");
    private static final List<String> OPERATIONS = List.of("fetch.p50Ms", "firstByte.p50Ms", "upload.p50Ms");
    private static final List<String> LATENCY = List.of("endToEnd.p99Ms", "publish.p99Ms", "service.p99Ms");

    private Yardstick() {}

    /** More work done is better. Every other figure is a time or a cost. */
    public static boolean higherIsBetter(String metric) {
        return WORK_DONE.matcher(metric).matches();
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
        // At a fixed rate, cost would only repeat the price. A run without a price stays out of a priced comparison.
        if (judged.stream()
                .anyMatch(run -> run.figure(Cost.MESSAGES_PER_CENT).isPresent()
                        && (isClosedLoop(run) || !run.search().isEmpty()))) {
            return Cost.MESSAGES_PER_CENT;
        }
        List<String> wanted = new ArrayList<>(CAPACITY);
        if (judged.stream().anyMatch(run -> run.spec().workload().has("operation"))) {
            wanted.addAll(OPERATIONS);
        }
        // Producers that kept their rate publish the same on every side.
        if (judged.stream().allMatch(Checks::consumersFellBehind)) {
            wanted.add("consume.rate");
        }
        if (judged.stream().anyMatch(Yardstick::isClosedLoop) || judged.stream().allMatch(Yardstick::isSaturated)) {
            wanted.addAll(THROUGHPUT);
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
                .filter(metric -> !judged.isEmpty()
                        && judged.stream().allMatch(run -> run.figure(metric).isPresent()))
                .findFirst()
                .orElse("publish.rate");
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
