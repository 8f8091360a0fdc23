package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.KafkaValidation;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.BatchTemplate;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;

/** Refuses every Kafka property that the wire clients would not act on. */
final class WireValidation {
    private static final Set<String> CONNECTION = Set.of(
            "bootstrap.servers",
            "bootstrap.resolve.timeout.ms",
            "client.dns.lookup",
            "client.id",
            "client.rack",
            "connections.max.idle.ms",
            "metadata.cluster.check.enable",
            "metadata.max.age.ms",
            "metadata.recovery.rebootstrap.trigger.ms",
            "metadata.recovery.strategy",
            "receive.buffer.bytes",
            "reconnect.backoff.max.ms",
            "reconnect.backoff.ms",
            "request.timeout.ms",
            "retry.backoff.max.ms",
            "retry.backoff.ms",
            "send.buffer.bytes",
            "socket.connection.setup.timeout.max.ms",
            "socket.connection.setup.timeout.ms");
    private static final Set<String> PRODUCING = Set.of(
            "acks",
            "batch.size",
            "buffer.memory",
            "compression.gzip.level",
            "compression.lz4.level",
            "compression.type",
            "compression.zstd.level",
            "delivery.timeout.ms",
            "enable.idempotence",
            "linger.ms",
            "max.in.flight.requests.per.connection",
            "max.request.size",
            "retries");
    private static final Set<String> CONSUMING =
            Set.of("fetch.max.bytes", "fetch.max.wait.ms", "fetch.min.bytes", "max.partition.fetch.bytes");
    /** Properties that are taken with the values that say what the clients do anyway. */
    private static final Map<String, List<String>> ONLY = Map.of(
            "allow.auto.create.topics", List.of("false"),
            "auto.offset.reset", List.of("earliest", "latest"),
            "check.crcs", List.of("true"),
            "partitioner.rack.aware", List.of("false"),
            "enable.auto.commit", List.of("false"),
            "enable.metrics.push", List.of("false"),
            "isolation.level", List.of("read_uncommitted"));

    private static final String OTHERWISE = ", or use the standard Kafka driver";

    private WireValidation() {}

    static List<Problem> validate(Settings file) {
        List<Problem> problems = new ArrayList<>();
        for (String block : KafkaDriverFile.CLIENT_BLOCKS) {
            file.properties(block)
                    .forEach((name, value) -> objection(block, name, value.strip())
                            .ifPresent(text -> problems.add(Problem.error(block + "." + name, text))));
        }
        KafkaDriverFile kafka = new KafkaDriverFile(file);
        if (kafka.usesTransactions()) {
            problems.add(Problem.error(
                    "requestsPerTransaction", "the wire driver has no transactions; remove it" + OTHERWISE));
        }
        if (kafka.usesShareGroups()) {
            problems.add(Problem.error(
                    KafkaDriverFile.GROUP_TYPE, "the wire driver's consumers join no group; remove it" + OTHERWISE));
        }
        batchOverTopicLimit(kafka).ifPresent(problems::add);
        return problems;
    }

    private static Optional<String> objection(String block, String name, String value) {
        if (name.equals("linger.ms") && KafkaDriverFile.number(value).orElse(0L) > BatchTemplate.MAX_SPAN_MILLIS) {
            return Optional.of("the wire driver lingers for at most " + BatchTemplate.MAX_SPAN_MILLIS + " ms; lower it"
                    + OTHERWISE);
        }
        List<String> allowed = ONLY.get(name);
        if (allowed != null) {
            return allowed.contains(value.toLowerCase(Locale.ROOT))
                    ? Optional.empty()
                    : Optional.of("the wire driver can only honour " + String.join(" or ", allowed) + "; change it"
                            + OTHERWISE);
        }
        boolean known = ProducerConfig.configNames().contains(name)
                || ConsumerConfig.configNames().contains(name)
                || name.equals("offsetCommitLingerMs");
        boolean honoured = CONNECTION.contains(name)
                || KafkaDriverFile.isSecurityProperty(name)
                || KafkaValidation.SET_BY_DRIVER.contains(name)
                || (PRODUCING.contains(name) && !block.equals(KafkaDriverFile.CONSUMER))
                || (CONSUMING.contains(name) && !block.equals(KafkaDriverFile.PRODUCER))
                // There it is the admin client's.
                || (name.equals("default.api.timeout.ms") && block.equals(KafkaDriverFile.COMMON));
        return known && !honoured
                ? Optional.of("the wire driver cannot honour this; remove it" + OTHERWISE)
                : Optional.empty();
    }

    private static Optional<Problem> batchOverTopicLimit(KafkaDriverFile kafka) {
        long batch = Math.min(
                kafka.producerNumber("batch.size").orElse(0L),
                kafka.producerNumber("max.request.size").orElse(0L));
        return KafkaDriverFile.number(kafka.topicConfig().getOrDefault("max.message.bytes", ""))
                .filter(limit -> limit < batch)
                .map(limit -> Problem.error(
                        "topicConfig.max.message.bytes",
                        "is below batch.size of " + batch
                                + ", and the wire driver does not split a batch; lower batch.size"));
    }
}
