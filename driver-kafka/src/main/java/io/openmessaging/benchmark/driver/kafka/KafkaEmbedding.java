package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.driver.kafka.jmx.FlushPolicy;
import io.openmessaging.benchmark.driver.kafka.jmx.JmxAccess;
import io.openmessaging.benchmark.driver.kafka.version.VersionNeed;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Embeddable;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.Settings;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Starts embedded brokers for a driver file, and points the file at them and at nothing else. */
public final class KafkaEmbedding {
    /** Every user of this machine can reach loopback, and JMX would let them run code as this one. */
    private static final String JMX_PASSWORD = UUID.randomUUID().toString();

    private KafkaEmbedding() {}

    public static Settings embed(Settings file, Demand demand, Embeddable.Services services) {
        return start(file, request(file, demand), services);
    }

    /** Fetches the release that the file names, and refuses it if it does not meet the needs. */
    static void prepare(Settings file, Demand demand, List<VersionNeed> needs, Embeddable.Preparations services) {
        Map<String, String> facts = services.prepare("kafka", request(file, demand));
        List<String> unmet = VersionNeed.unmet(needs, facts.getOrDefault("kafka.version", ""));
        if (!unmet.isEmpty()) {
            throw new BenchmarkException(String.join("\n", unmet));
        }
    }

    /** Starts the brokers of a {@link #request}, and returns the file pointed at them and at their JMX ports. */
    public static Settings start(Settings file, Settings request, Embeddable.Services services) {
        Service kafka = services.start("kafka", request.with(JmxAccess.PASSWORD, JMX_PASSWORD));

        return pointedAt(file, kafka.address())
                .with(JmxAccess.ADDRESSES, kafka.facts().getOrDefault("jmx", ""))
                .with(JmxAccess.USERNAME, "benchmark")
                .with(JmxAccess.PASSWORD, JMX_PASSWORD);
    }

    /** What to ask of the {@code kafka} service. Another driver may add to it. */
    public static Settings request(Settings file, Demand demand) {
        int replicas = new KafkaDriverFile(file).replicationFactor().orElse((short) 1);
        Settings section = file.section(KafkaDriverFile.EMBEDDED);
        long brokers = section.integer("brokers")
                .orElse(Math.max(replicas, section.integer("zones").orElse(1L)));
        Map<String, String> topicConfig = file.properties(KafkaDriverFile.TOPIC);
        return withTimers(section, topicConfig)
                .with("brokers", brokers)
                .with(KafkaDriverFile.REPLICATION_FACTOR, replicas)
                .with("payloadBytes", isRetentionBounded(topicConfig) ? 0L : demand.payloadBytes());
    }

    /** The file with brokers enough for the replicas of every form of it, and with the timers that their topics need. */
    static Settings alsoServing(Settings file, List<Settings> forms) {
        Settings section = file.section(KafkaDriverFile.EMBEDDED);
        List<KafkaDriverFile> all = Stream.concat(Stream.of(file), forms.stream())
                .map(KafkaDriverFile::new)
                .toList();
        long replicas = all.stream()
                .mapToLong(one -> one.replicationFactor().orElse((short) 1))
                .max()
                .orElseThrow();
        if (!section.has("brokers") && replicas > all.get(0).replicationFactor().orElse((short) 1)) {
            section = section.with(
                    "brokers", Math.max(replicas, section.integer("zones").orElse(1L)));
        }
        // The first to set a timer keeps it, so the most frequent flush goes first.
        for (Map<String, String> topicConfig : all.stream()
                .map(KafkaDriverFile::topicConfig)
                .sorted(Comparator.comparingLong(
                        config -> FlushPolicy.of(config).millis()))
                .toList()) {
            section = withTimers(section, topicConfig);
        }
        return file.with(KafkaDriverFile.EMBEDDED, section);
    }

    /** A stock broker never acts on flush.ms, and applies retention every five minutes. */
    private static Settings withTimers(Settings section, Map<String, String> topicConfig) {
        FlushPolicy policy = FlushPolicy.of(topicConfig);
        Map<String, String> brokerConfig = section.properties("brokerConfig");
        if (policy.needsScheduler()) {
            brokerConfig.putIfAbsent(FlushPolicy.SCHEDULER, String.valueOf(policy.schedulerMillis()));
        }
        if (brokerConfig.containsKey(FlushPolicy.SCHEDULER)) {
            // Or every topic would take the scheduler's period for its flush.ms.
            brokerConfig.putIfAbsent("log.flush.interval.ms", String.valueOf(FlushPolicy.NEVER));
        }
        if (isRetentionBounded(topicConfig)) {
            brokerConfig.putIfAbsent("log.retention.check.interval.ms", "1000");
        }
        return brokerConfig.isEmpty() ? section : section.withProperties("brokerConfig", brokerConfig);
    }

    /** Such topics do not keep all that is written, so the amount says nothing of the room that they need. */
    private static boolean isRetentionBounded(Map<String, String> topicConfig) {
        return topicConfig.entrySet().stream()
                .anyMatch(setting -> setting.getKey().matches("(local\\.)?retention\\.(bytes|ms)")
                        && !setting.getValue().startsWith("-"));
    }

    /** The file with this address in place of every other, and without credentials, TLS or config providers. */
    public static Settings pointedAt(Settings file, String address) {
        Settings changed =
                file.without(JmxAccess.ADDRESSES).without(JmxAccess.USERNAME).without(JmxAccess.PASSWORD);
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
