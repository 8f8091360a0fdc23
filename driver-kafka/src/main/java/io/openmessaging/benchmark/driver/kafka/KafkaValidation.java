package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.driver.kafka.client.Transactions;
import io.openmessaging.benchmark.driver.kafka.jmx.JmxAccess;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds what is wrong in a Kafka driver file, without connecting to anything. */
public final class KafkaValidation {
    /** No client takes these from a file. */
    public static final Set<String> SET_BY_DRIVER =
            Set.of("group.id", "key.serializer", "value.serializer", "key.deserializer", "value.deserializer");

    /** What the producer adds to a large value when it compares that with its own limits. */
    private static final int PRODUCER_OVERHEAD_BYTES = 87;
    /** The least that a batch of one record adds to the value. */
    private static final int BATCH_OVERHEAD_BYTES = 68;

    private final KafkaDriverFile file;
    private final Demand demand;
    private final List<Problem> problems = new ArrayList<>();

    private KafkaValidation(KafkaDriverFile file, Demand demand) {
        this.file = file;
        this.demand = demand;
    }

    public static List<Problem> validate(Settings file, Demand demand) {
        KafkaValidation validation = new KafkaValidation(new KafkaDriverFile(file), demand);
        if (validation.checkProperties()) {
            validation.checkOverridden();
            validation.checkReplication();
            validation.checkMessageSize();
            validation.checkProducer();
            validation.problems.addAll(Transactions.validate(validation.file));
            validation.problems.addAll(GroupRules.validate(validation.file, demand));
        }
        if (demand.topics() == 0 && file.has("topicConfig")) {
            validation.problems.add(Problem.warning(
                    "topicConfig",
                    "topicConfig and replicationFactor are ignored, since existing topics are used as they are"));
        }
        validation.checkPrefix(KafkaDriverFile.TOPIC_PREFIX);
        validation.checkPrefix(KafkaDriverFile.GROUP_PREFIX);
        validation.problems.addAll(JmxAccess.validate(file));
        return List.copyOf(validation.problems);
    }

    /** Whether one message, uncompressed, is over a topic's {@code max.message.bytes}. */
    static boolean exceeds(Demand demand, long maxMessageBytes) {
        return (long) demand.messageSize() + BATCH_OVERHEAD_BYTES > maxMessageBytes;
    }

    public static boolean compresses(KafkaDriverFile file) {
        return !file.merged(KafkaDriverFile.PRODUCER)
                .getOrDefault("compression.type", "none")
                .equals("none");
    }

    /** Returns whether every block could be read. */
    private boolean checkProperties() {
        Map<String, Map<String, String>> blocks = new LinkedHashMap<>();
        boolean readable = true;
        for (String block : List.of(
                KafkaDriverFile.TOPIC, KafkaDriverFile.COMMON, KafkaDriverFile.PRODUCER, KafkaDriverFile.CONSUMER)) {
            try {
                blocks.put(block, file.settings().properties(block));
            } catch (IllegalArgumentException e) {
                problems.add(Problem.error(block, "a backslash starts an escape here; write \\\\ or / in a path"));
                readable = false;
            }
        }
        boolean plugIns = blocks.values().stream()
                .flatMap(properties -> properties.entrySet().stream())
                .anyMatch(property -> PropertyRules.loadsPlugIn(property.getKey(), property.getValue()));
        blocks.forEach((block, properties) -> properties.forEach((name, value) ->
                PropertyRules.check(block, name, value, plugIns).ifPresent(problems::add)));
        return readable;
    }

    /** A sweep of such a property would compare runs that are all the same. */
    private void checkOverridden() {
        file.settings().properties(KafkaDriverFile.COMMON).forEach((name, value) -> {
            List<String> readers = PropertyRules.blocksThatRead(name);
            if (!readers.isEmpty()
                    && readers.stream()
                            .noneMatch(block -> value.equals(
                                    file.settings().properties(block).getOrDefault(name, value)))) {
                List<String> keys =
                        readers.stream().map(block -> block + "." + name).toList();
                problems.add(Problem.ignored(
                        KafkaDriverFile.COMMON + "." + name,
                        "has no effect under " + String.join(" and ", keys) + "; set it there"));
            }
        });
    }

    private void checkPrefix(String key) {
        if (file.settings()
                .text(key)
                .filter(prefix -> !prefix.matches("[a-zA-Z0-9._-]{1,200}"))
                .isPresent()) {
            problems.add(Problem.error(key, "must be 1 to 200 ASCII letters, digits, dots, underscores or hyphens"));
        }
    }

    private void checkReplication() {
        Optional<Short> replicas;
        try {
            replicas = file.replicationFactor();
        } catch (BenchmarkException e) {
            problems.add(Problem.error(KafkaDriverFile.REPLICATION_FACTOR, BenchmarkException.describe(e)));
            return;
        }
        long inSync = KafkaDriverFile.number(file.topicConfig().get("min.insync.replicas"))
                .orElse(1L);
        if (replicas.isPresent() && inSync > replicas.get()) {
            problems.add(Problem.warning(
                    "topicConfig.min.insync.replicas",
                    inSync + " is above replicationFactor " + replicas.get() + ": Kafka 4 then acknowledges with "
                            + replicas.get()
                            + " in sync, and older brokers such as 3.5 refuse every send with acks=all;"
                            + " add --set driver.topicConfig.min.insync.replicas=" + replicas.get()));
        }
    }

    private void checkMessageSize() {
        String tooLarge = "a message of " + demand.messageSize() + " bytes and its framing exceed ";
        String fix = "; raise it to " + (demand.messageSize() + 1024L) + " or more";
        for (String limit : List.of("max.request.size", "buffer.memory")) {
            file.producerNumber(limit)
                    .filter(bytes -> (long) demand.messageSize() + PRODUCER_OVERHEAD_BYTES > bytes)
                    .ifPresent(bytes ->
                            problems.add(Problem.error(producerKey(limit), tooLarge + limit + " of " + bytes + fix)));
        }
        boolean compresses = compresses(file);
        KafkaDriverFile.number(file.topicConfig().get("max.message.bytes"))
                .filter(bytes -> exceeds(demand, bytes))
                .ifPresent(bytes -> problems.add(new Problem(
                        "topicConfig.max.message.bytes",
                        tooLarge + "max.message.bytes of " + bytes + (compresses ? " unless they compress" : "") + fix,
                        !compresses,
                        false)));
    }

    private void checkProducer() {
        Map<String, String> producer = file.merged(
                KafkaDriverFile.PRODUCER, (name, change) -> problems.add(Problem.warning(producerKey(name), change)));
        String acks = producer.getOrDefault("acks", "all");
        if (acks.equals("0")) {
            problems.add(Problem.warning(
                    producerKey("acks"),
                    "with acks=0 no broker confirms a send: publish latency ends"
                            + " at the socket, and a message that counts as acknowledged may be lost"));
        }
        boolean idempotent = Boolean.parseBoolean(producer.get(OlderProperties.IDEMPOTENCE));
        if (idempotent && (acks.equals("0") || acks.equals("1"))) {
            problems.add(
                    Problem.error(producerKey("acks"), "enable.idempotence=true needs acks=all; change one of them"));
        }
        if (idempotent && file.producerNumber("retries").equals(Optional.of(0L))) {
            problems.add(
                    Problem.error(producerKey("retries"), "enable.idempotence=true needs retries; change one of them"));
        }
        if (OlderProperties.hasTooManyInFlight(producer)
                && (idempotent || file.settings().has(Transactions.SIZE))) {
            problems.add(Problem.error(
                    producerKey(OlderProperties.IN_FLIGHT),
                    "with idempotence or transactions, write " + OlderProperties.MOST_IDEMPOTENT_IN_FLIGHT
                            + " or less"));
        }
        long least = file.producerNumber("linger.ms").orElse(0L)
                + file.producerNumber("request.timeout.ms").orElse(0L);
        if (KafkaDriverFile.number(producer.get("delivery.timeout.ms"))
                .filter(timeout -> timeout < least)
                .isPresent()) {
            problems.add(Problem.error(
                    producerKey("delivery.timeout.ms"),
                    "must be at least linger.ms + request.timeout.ms, which is " + least));
        }
    }

    /** Where the producers get this property from. */
    private String producerKey(String name) {
        return file.keyOf(KafkaDriverFile.PRODUCER, name);
    }
}
