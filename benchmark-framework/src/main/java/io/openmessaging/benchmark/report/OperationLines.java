package io.openmessaging.benchmark.report;

import io.openmessaging.benchmark.analysis.Yardstick;
import io.openmessaging.benchmark.config.OperationsWorkload;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.run.RunListener;
import io.openmessaging.benchmark.spi.Check;
import java.io.PrintStream;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** After each run of timed operations, one line with the average, minimum and maximum of its main latency. */
public final class OperationLines implements RunListener {
    private final PrintStream out;

    public OperationLines(PrintStream out) {
        this.out = out;
    }

    @Override
    public void runEnded(RunResult result) {
        if (OperationsWorkload.of(result.spec().workload())
                .filter(OperationsWorkload::timed)
                .isPresent()) {
            out.println(Text.plain(name(result.spec().placement()) + ": " + figures(result) + reservation(result)));
        }
    }

    private static String name(Placement run) {
        return Stream.concat(
                        Stream.of(run.workload() + " on " + run.variant()),
                        run.swept().entrySet().stream().map(Object::toString))
                .collect(Collectors.joining(", "));
    }

    private static String figures(RunResult result) {
        String latency = Yardstick.defaultMetric(List.of(result)).replaceFirst("\\.\\w+$", "");
        Function<String, String> ms = statistic -> amount(result, latency + "." + statistic + "Ms");
        long missing = result.figure(Figures.missing(latency)).orElse(0.0).longValue();
        return result.figure(latency + ".count")
                .map(count -> latency + " avg " + ms.apply("avg") + ", min " + ms.apply("min") + ", max "
                        + ms.apply("max") + " (" + count.longValue() + " samples"
                        + (missing > 0 ? ", " + missing + " missing)" : ")"))
                .orElse("no samples");
    }

    private static String amount(RunResult result, String figure) {
        return result.figure(figure)
                .map(Text::number)
                .or(() -> result.figure(Figures.atLeast(figure)).map(least -> "at least " + Text.number(least)))
                .map(number -> number + " ms")
                .orElse("unknown");
    }

    /** The line may be read without the rest of the output. */
    private static String reservation(RunResult result) {
        if (result.status() != Status.COMPLETED) {
            return "; NOT VALID: the run did not complete";
        }
        return result.checks().stream()
                .filter(check -> check.verdict() == Check.Verdict.FAIL)
                .findFirst()
                .map(check -> "; NOT VALID: the " + check.name() + " check failed")
                .orElse("");
    }
}
