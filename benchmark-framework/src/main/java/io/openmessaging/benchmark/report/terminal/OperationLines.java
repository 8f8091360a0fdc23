package io.openmessaging.benchmark.report.terminal;

import io.openmessaging.benchmark.analysis.JudgedMetric;
import io.openmessaging.benchmark.config.OperationsWorkload;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.text.Numbers;
import java.io.PrintStream;
import java.util.List;
import java.util.function.Function;

/** After each run of timed operations, one line with the average, minimum and maximum of its main latency. */
public final class OperationLines implements RunListener {
    private final PrintStream out;

    public OperationLines(PrintStream out) {
        this.out = out;
    }

    @Override
    public void runEnded(RunResult result) {
        if (result.spec()
                .resolved()
                .operations()
                .filter(OperationsWorkload::timed)
                .isPresent()) {
            out.println(Text.plain(result.placement().describe() + ": " + figures(result) + reservation(result)));
        }
    }

    private static String figures(RunResult result) {
        String latency = Declarations.origins(JudgedMetric.usual(List.of(result)))
                .findFirst()
                .orElse("");
        Function<Statistic, String> ms = statistic -> amount(result, statistic.of(latency));
        long missing = result.figure(Figures.missing(latency)).orElse(0.0).longValue();
        return result.figure(Statistic.COUNT.of(latency))
                .map(count ->
                        latency + " avg " + ms.apply(Statistic.MEAN) + ", min " + ms.apply(Statistic.FASTEST) + ", max "
                                + ms.apply(Statistic.SLOWEST) + " (" + count.longValue() + " samples"
                                + (missing > 0 ? ", " + missing + " missing)" : ")"))
                .orElse("no samples");
    }

    private static String amount(RunResult result, String figure) {
        return result.figure(figure)
                .map(Numbers::number)
                .or(() -> result.figure(Figures.atLeast(figure)).map(least -> "at least " + Numbers.number(least)))
                .map(number -> number + " ms")
                .orElse("unknown");
    }

    /** The line may be read without the rest of the output. */
    private static String reservation(RunResult result) {
        if (!result.completed()) {
            return "; NOT VALID: the run did not complete";
        }
        return result.checks().stream()
                .filter(check -> check.verdict() == Check.Verdict.FAIL)
                .findFirst()
                .map(check -> "; NOT VALID: the " + check.name() + " check failed")
                .orElse("");
    }
}
