package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.spi.Metric;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What a drain cost: the producers' latency against the build's, and the bytes fetched for each byte consumed. */
final class CatchUpFigures {
    private static final String PUBLISH_P99 = Statistic.P99.of(Names.PUBLISH);

    private final Map<String, Long> sinceDrainBegan = new HashMap<>();
    private Optional<Double> before = Optional.empty();
    private Optional<Double> during = Optional.empty();
    private boolean draining;
    private double consumedInDrain;

    void drainBegins() {
        draining = true;
    }

    /** Counts on to the end of the run, since a probe's last sample of the drain may come an interval late. */
    void observe(Interval interval) {
        if (draining) {
            Metrics metrics = interval.metrics();
            metrics.declared().stream()
                    .filter(metric -> metric.is(Metric.Trait.FETCHED))
                    .forEach(metric -> sinceDrainBegan.merge(metric.name(), metrics.counter(metric.name()), Long::sum));
        }
    }

    /** Each phase comes here when it ends, and so before the summary that draws on it. */
    void refine(Figures figures, PhaseKind phase) {
        if (phase.is(Phase.Trait.BUILDS)) {
            before = figures.get(PUBLISH_P99);
        } else if (phase.is(Phase.Trait.DRAINS)) {
            during = figures.get(PUBLISH_P99);
            // Not the backlog alone: what is written during a slow drain can go cold too.
            consumedInDrain = figures.get(Names.RECEIVED_BYTES).orElse(0.0);
        } else if (phase.isSummary()) {
            summarise(figures);
        }
    }

    private void summarise(Figures figures) {
        if (before.isPresent() && during.isPresent()) {
            figures.put(Names.BUILD_PUBLISH_P99, before.get());
            figures.put(Names.DRAIN_PUBLISH_P99, during.get());
            figures.put(Names.DRAIN_PUBLISH_RATIO, during.get() / before.get());
        }
        sinceDrainBegan.forEach((name, bytes) -> {
            // A sum that the summary has dropped as incomplete gives no ratio either.
            if (figures.get(name).isPresent()) {
                figures.put(Statistic.PER_BYTE_CONSUMED.of(name), "B/B", bytes / consumedInDrain);
            }
        });
    }
}
