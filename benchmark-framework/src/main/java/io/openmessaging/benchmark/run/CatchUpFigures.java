package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Phase;
import java.util.HashMap;
import java.util.Map;

/** What a drain cost: the producers' latency against the build's, and the bytes fetched for each byte consumed. */
final class CatchUpFigures {
    private static final String PUBLISH_P99 = "publish.p99Ms";
    private static final String FETCHED = ".fetch.bytes";

    private final Map<String, Double> publishP99ByPhase = new HashMap<>();
    private final Map<String, Long> sinceDrainBegan = new HashMap<>();
    private boolean draining;
    private double consumedInDrain;

    void drainBegins() {
        draining = true;
    }

    /** Counts on to the end of the run, since a probe's last sample of the drain may come an interval late. */
    void observe(Interval interval) {
        if (draining) {
            interval.metrics().counters().forEach((name, count) -> {
                if (name.endsWith(FETCHED)) {
                    sinceDrainBegan.merge(name, count, Long::sum);
                }
            });
        }
    }

    /** Each phase comes here when it ends, and so before the summary that draws on it. */
    void refine(Figures figures, String phase) {
        if (phase.equals(Phase.DRAIN)) {
            // Not the backlog alone: what is written during a slow drain can go cold too.
            consumedInDrain = figures.get(Names.RECEIVED_BYTES).orElse(0.0);
        }
        if (!phase.isEmpty()) {
            figures.get(PUBLISH_P99).ifPresent(p99 -> publishP99ByPhase.put(phase, p99));
            return;
        }
        Double before = publishP99ByPhase.get(Phase.BUILD);
        Double during = publishP99ByPhase.get(Phase.DRAIN);
        if (before != null && during != null) {
            figures.put("drain.publishP99BeforeMs", "ms", before);
            figures.put("drain.publishP99Ms", "ms", during);
            figures.put("drain.publishP99Ratio", "x", during / before);
        }
        sinceDrainBegan.forEach((name, bytes) -> {
            // A sum that the summary has dropped as incomplete gives no ratio either.
            if (name.endsWith(FETCHED) && figures.get(name).isPresent()) {
                figures.put(name.replace(FETCHED, ".fetch.perByteConsumed"), "B/B", bytes / consumedInDrain);
            }
        });
    }
}
