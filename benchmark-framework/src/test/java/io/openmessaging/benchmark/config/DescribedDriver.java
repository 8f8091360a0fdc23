package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Configurable;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Preflight;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;

/** Has a file shaped like Kafka's. It refuses any property whose value starts with "bad", and any cluster. */
public final class DescribedDriver extends OpaqueDriver implements Configurable, Preflight {
    @Override
    public List<Key> keys() {
        return List.of(
                Key.of("replicationFactor", Key.Type.INTEGER, "").orElse(1),
                Key.text("pin", ""),
                Key.of("producerConfig", Key.Type.PROPERTIES, "")
                        .harmless(List.of("acks", "bootstrap.servers")::contains),
                Key.section(
                        "embedded",
                        "",
                        List.of(
                                Key.of("brokers", Key.Type.INTEGER, ""),
                                Key.of("logDirs", Key.Type.TEXT_LIST, ""),
                                Key.of("brokerConfig", Key.Type.PROPERTIES, ""))));
    }

    @Override
    public List<Problem> validate(Settings file, Demand demand) {
        return file.properties("producerConfig").entrySet().stream()
                .filter(property -> property.getValue().startsWith("bad"))
                .map(property -> Problem.error("producerConfig." + property.getKey(), "refused " + property.getValue()))
                .toList();
    }

    @Override
    public Settings withBootstrapServers(Settings file, String servers) {
        return file.withProperty("producerConfig", "bootstrap.servers", servers);
    }

    @Override
    public List<Check> preflight(Settings file, Demand demand) {
        return List.of(Check.fail("cluster", "nothing listens there"));
    }
}
