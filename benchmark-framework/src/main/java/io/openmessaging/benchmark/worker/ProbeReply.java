package io.openmessaging.benchmark.worker;

import io.openmessaging.benchmark.result.ProbeReport;
import java.util.Map;

/**
 * What a worker's probes know beyond their metrics.
 *
 * @param facts by the probe's name
 * @param needsSummary a probe has {@code checks(summary)}, and so cannot do without one
 */
public record ProbeReply(Map<String, Map<String, String>> facts, ProbeReport report, boolean needsSummary) {
    public static final ProbeReply NONE = new ProbeReply(Map.of(), ProbeReport.NONE, false);
}
