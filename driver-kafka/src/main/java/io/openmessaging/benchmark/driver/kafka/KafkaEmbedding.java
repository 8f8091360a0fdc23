package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Embeddable;
import io.openmessaging.benchmark.spi.Settings;
import java.util.Map;

/** Starts embedded brokers for a driver file, and points the file at them and at nothing else. */
public final class KafkaEmbedding {
    private KafkaEmbedding() {}

    public static Settings embed(Settings file, Demand demand, Embeddable.Services services) {
        return pointedAt(file, services.start("kafka", request(file, demand)).address());
    }

    /** What to ask of the {@code kafka} service. Another driver may add to it. */
    public static Settings request(Settings file, Demand demand) {
        int replicas = new KafkaDriverFile(file).replicationFactor().orElse((short) 1);
        Settings section = file.section(KafkaDriverFile.EMBEDDED);
        long brokers = section.integer("brokers").orElse((long) replicas);
        return section.with("brokers", brokers)
                .with(KafkaDriverFile.REPLICATION_FACTOR, replicas)
                .with("payloadBytes", demand.payloadBytes());
    }

    /** The file with this address in place of every other, and without credentials, TLS or config providers. */
    public static Settings pointedAt(Settings file, String address) {
        Settings changed = file;
        for (String block : KafkaDriverFile.CLIENT_BLOCKS) {
            if (file.has(block)) {
                Map<String, String> properties = file.properties(block);
                properties.keySet().removeIf(KafkaDriverFile::isSecurityProperty);
                properties.remove("bootstrap.controllers");
                // Interceptors and metric reporters take addresses of their own, under a prefix.
                properties.replaceAll(
                        (name, value) -> name.endsWith(KafkaDriverFile.BOOTSTRAP_SERVERS) ? address : value);
                properties.values().removeIf(KafkaDriverFile::isProvided);
                changed = changed.withProperties(block, properties);
            }
        }
        return KafkaDriverFile.withBootstrapServers(changed, address);
    }
}
