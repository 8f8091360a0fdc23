package io.openmessaging.benchmark.planted;

import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Monitored;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.Map;

/** Wants evidence from the brokers' monitors, whose probe reports a fallback. */
public final class WitnessedDriver extends PlantedDriver implements Monitored {
    @Override
    public String monitorCheck() {
        return "transport";
    }

    @Override
    public Probe monitorProbe(Settings file) {
        return new Probe() {
            @Override
            public String name() {
                return "transport";
            }

            @Override
            public void sample(MetricSink sink) {}

            @Override
            public Map<String, String> facts() {
                return Map.of(RAN_AS, "TCP");
            }

            @Override
            public List<Check> checks(Map<String, Double> summary) {
                return List.of(
                        Check.warn("transport", "seen for " + file.text("name").orElseThrow()));
            }
        };
    }
}
