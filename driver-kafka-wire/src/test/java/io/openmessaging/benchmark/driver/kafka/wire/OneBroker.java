package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.ServiceProvider;
import io.openmessaging.benchmark.spi.Settings;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.ServiceLoader;

/** One embedded broker for all of this module's integration tests. It ends with the JVM. */
final class OneBroker {
    static final Settings FILE = start();

    private OneBroker() {}

    private static Settings start() {
        try {
            Settings file = Settings.read(new File("kafka-wire.yaml"))
                    .with("replicationFactor", 1)
                    .without("topicConfig")
                    .with("embedded", Map.of("heap", "512M"));
            Path logs = Files.createDirectories(Path.of("target", "broker-logs"));
            ServiceProvider kafka =
                    ServiceLoader.load(ServiceProvider.class).findFirst().orElseThrow();
            return new KafkaWireDriver().embed(file, Demand.MINIMAL, (kind, request) -> kafka.start(request, logs));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
