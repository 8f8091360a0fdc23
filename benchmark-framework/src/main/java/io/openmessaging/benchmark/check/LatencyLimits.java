package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.config.LatencyLimit;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.metrics.Names;
import java.util.Map;
import java.util.Optional;

/** Finds the figure that a workload's latency limit bounds. */
public final class LatencyLimits {
    private LatencyLimits() {}

    /** Messages without stamps have only the end-to-end latency by timestamp, so the limit is then on that. */
    public static Optional<LatencyLimit> of(MessagingWorkload workload, Map<String, Double> figures) {
        return workload.pacing().latencyLimit().map(limit -> {
            LatencyLimit byTimestamp = new LatencyLimit(
                    limit.figure().replace(Names.END_TO_END + ".", Names.END_TO_END_BY_TIMESTAMP + "."), limit.ms());
            return limit.judge(figures) == LatencyLimit.Verdict.UNKNOWN
                            && byTimestamp.judge(figures) != LatencyLimit.Verdict.UNKNOWN
                    ? byTimestamp
                    : limit;
        });
    }
}
