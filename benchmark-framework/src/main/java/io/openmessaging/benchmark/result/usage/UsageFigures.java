package io.openmessaging.benchmark.result.usage;

import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.usage.Unmeasured;
import io.openmessaging.benchmark.spi.usage.Usage;
import java.util.Optional;

/** Reads a run's figures of {@link Usage}. */
public final class UsageFigures {
    private UsageFigures() {}

    /** The name of a counter's figure in the summary: MiB a second, or requests a second. */
    public static String rateOf(Metric counter) {
        return (Statistic.THROUGHPUT.isGivenBy(counter.name()) ? Statistic.THROUGHPUT : Statistic.RATE)
                .of(counter.name());
    }

    public static boolean isDerived(RunResult run, Metric counter) {
        return run.figure(rateOf(Usage.derived(counter))).isPresent();
    }

    /** Why the run has no figure for something that it used, and the fix. Empty if it has one, or no probe knew of any. */
    public static Optional<String> whyUnmeasured(RunResult run, Metric counter) {
        if (run.figure(rateOf(counter)).isPresent()) {
            return Optional.empty();
        }
        return run.probes().values().stream()
                .flatMap(report -> report.evidence().stream())
                .flatMap(evidence -> Unmeasured.in(evidence).stream())
                .filter(gap -> gap.counters().contains(counter.name()))
                .map(Unmeasured::reason)
                .findFirst();
    }
}
