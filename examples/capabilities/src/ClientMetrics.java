package capabilities;

import static capabilities.Library.client;

import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Observed;
import io.openmessaging.benchmark.spi.Probe;
import java.util.List;

/**
 * {@code Observed} brings {@code Probe}s, which every worker samples each interval; watch what they all share only
 * where {@code lead} is true. Counters, gauges, times and {@code facts()} reach the result and the report. A {@code
 * Metric} has a unit, a direction and words; a bare name is better neither way. A fact named {@code Probe.NOTE} is
 * shown beside the figures. A probe is sampled just apart from the engine's counts, so its total for a phase can
 * differ from the engine's by up to a sample.
 */
class ClientMetrics implements Observed {
    static final Metric RETRIES = Metric.of("client.retries", "retries", Metric.Better.LOWER, "retried sends");

    @Override
    public List<Probe> probes(List<String> topics, boolean lead) {
        return List.of(new Probe() {
            @Override
            public String name() {
                return "client";
            }

            @Override
            public void sample(MetricSink sink) {
                sink.count(RETRIES, client.retriesSinceLastAsked());
            }
        });
    }
}
