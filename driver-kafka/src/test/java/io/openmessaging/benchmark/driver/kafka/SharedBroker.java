package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.ServiceProvider;
import io.openmessaging.benchmark.spi.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ServiceLoader;

/** One embedded broker for all of this module's integration tests. It ends with the JVM. */
final class SharedBroker {
    /** With the JMX port and its password. */
    static final Settings EMBEDDED = start();

    static final String ADDRESS = EMBEDDED.properties("commonConfig").get("bootstrap.servers");

    private SharedBroker() {}

    static Settings file() {
        return KafkaDriverFile.withBootstrapServers(Settings.EMPTY.with("replicationFactor", 1), ADDRESS)
                .with("consumerConfig", "heartbeat.interval.ms=100\nfetch.max.wait.ms=100");
    }

    private static Settings start() {
        Settings file = Settings.parse(
                "embedded: {heap: 512M, brokerConfig: \"group.consumer.min.heartbeat.interval.ms=200\\ngroup.consumer.heartbeat.interval.ms=200"
                        + "\\ngroup.share.min.heartbeat.interval.ms=200\\ngroup.share.heartbeat.interval.ms=200\"}");
        return new KafkaBenchmarkDriver().embed(file, Demand.MINIMAL, SharedBroker::startService);
    }

    static Service startService(String kind, Settings request) {
        try {
            return ServiceLoader.load(ServiceProvider.class).stream()
                    .map(ServiceLoader.Provider::get)
                    .filter(provider -> provider.kind().equals(kind))
                    .findAny()
                    .orElseThrow()
                    .start(request, Files.createDirectories(Path.of("target", "broker-logs")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
