package io.openmessaging.benchmark.config.workload;

import static io.openmessaging.benchmark.spi.Key.Type.DURATION;
import static io.openmessaging.benchmark.spi.Key.Type.FLAG;
import static io.openmessaging.benchmark.spi.Key.Type.INTEGER;
import static io.openmessaging.benchmark.spi.Key.Type.NUMBER;
import static io.openmessaging.benchmark.spi.Key.Type.SIZE;
import static io.openmessaging.benchmark.spi.Key.Type.TEXT;

import io.openmessaging.benchmark.config.KeyDistributor;
import io.openmessaging.benchmark.config.Price;
import io.openmessaging.benchmark.config.Warmup;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.spi.Key;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The keys of a workload of producers and consumers. Defaults that depend on other keys are in the rules. */
final class MessagingKeys implements WorkloadKind {
    private static final List<Key> BASIC = List.of(
            Key.of("name", TEXT, "The label in logs and results. Default: the file's name."),
            Key.of("topics", INTEGER, "Topics to create.").orElse(1),
            Key.of("partitionsPerTopic", INTEGER, "Partitions in each topic.").orElse(1),
            Key.of(
                            "producersPerTopic",
                            INTEGER,
                            "Producers for each topic. 0, with `prefill` or `existingTopics`, only consumes.")
                    .orElse(1),
            Key.of("subscriptionsPerTopic", INTEGER, "Consumer groups for each topic. 0 only produces.")
                    .orElse(0),
            Key.of("consumerPerSubscription", INTEGER, "Consumers in each group.")
                    .orElse(1),
            Key.of(
                    "producerRate",
                    TEXT,
                    "Messages a second over all producers, or bytes (`100MiB/s`). `max`, or 10,000,000 and more, is flat out; 0 searches for the highest rate. Required, except with `messageCount` or without producers."),
            Key.of(
                    "maxInFlight",
                    INTEGER,
                    "Unacknowledged messages for each producer; 1 waits for each. Default: no limit."),
            Key.choice(
                            "keyDistributor",
                            "How messages get their keys.",
                            Arrays.stream(KeyDistributor.values())
                                    .map(Enum::name)
                                    .toArray(String[]::new))
                    .orElse("NO_KEY"),
            Key.of("messageSize", SIZE, "Payload bytes. Required, except with `payloadFile`."),
            Key.of(
                    "payloadFile",
                    TEXT,
                    "A file of `messageSize` bytes to send, or a folder whose files are sent in turn. Default: generated payloads."),
            Key.of("useRandomizedPayloads", FLAG, "Generate payloads, and ignore `payloadFile`."),
            Key.of(
                    "randomBytesRatio",
                    NUMBER,
                    "The random share of a generated payload; the rest is zeros. Default: 0.5, or 0 with `useRandomizedPayloads: true`, as in OMB."),
            Key.of(
                    "randomizedPayloadPoolSize",
                    INTEGER,
                    "Payloads to generate. Default: 1000, or as many as fit in 64 MiB."),
            Key.of(
                            "stampMessages",
                            FLAG,
                            "Write the producer, sequence and due time into each payload, for microsecond end-to-end latency and the `delivery` check.")
                    .orElse(true),
            Key.of(
                    Warmup.KEY,
                    TEXT,
                    "Unmeasured load before the test: a duration, or `auto` for until it is steady. Default: `auto`; none where a `messageCount` or `prefill` goes to named topics."),
            Key.of("warmupDurationMinutes", NUMBER, "OMB's form of `warmupDuration`."),
            Key.of(
                    "testDuration",
                    DURATION,
                    "The measured time; after a backlog, the hold. Required, except with `messageCount` or without producers, where it is a cap."),
            Key.of("testDurationMinutes", NUMBER, "OMB's form of `testDuration`."),
            Key.of("messageCount", INTEGER, "Measure this many messages, then end."),
            Key.of(
                    "consumerBacklogSize",
                    SIZE,
                    "Pause the consumers until this much is unread over all groups, then drain it."),
            Key.of("consumerBacklogSizeGB", NUMBER, "OMB's form of `consumerBacklogSize`, in GiB."),
            Key.of("backlogDrainRatio", NUMBER, "The share of the backlog that must drain.")
                    .orElse(1),
            Key.of("prefill", SIZE, "Payload to write flat out, unmeasured, before the consumers start."),
            Key.of("retention", DURATION, "How long the topics keep a message. Needs the tiered driver."),
            Key.of("retentionSize", SIZE, "How much each partition keeps. Needs the tiered driver."),
            Key.of(
                    "expireBacklog",
                    FLAG,
                    "Time how retention removes the backlog or prefill, in place of a drain. Needs the tiered driver."),
            Key.of("sampleInterval", DURATION, "The time between OMB's log lines and samples.")
                    .orElse("10s"),
            Key.of("settleTimeout", DURATION, "How long to wait at the end for messages under way.")
                    .orElse("30s"),
            Key.of("stallTimeout", DURATION, "How long a run may make no progress before it fails.")
                    .orElse("1m"),
            Key.of(Price.KEY, NUMBER, "As `--price-per-hour`, for a price that depends on a variant or a swept value."),
            FaultKeys.KEY);

    static final KeyTable TABLE =
            new KeyTable(Stream.concat(BASIC.stream(), ShapeKeys.KEYS.stream()).toList());

    private static final List<List<String>> RIVALS = List.of(
            List.of("testDuration", "testDurationMinutes"),
            List.of("warmupDuration", "warmupDurationMinutes"),
            List.of("consumerBacklogSize", "consumerBacklogSizeGB"));

    @Override
    public boolean describes(Node.Mapping written) {
        return true;
    }

    @Override
    public KeyTable table() {
        return TABLE;
    }

    @Override
    public List<String> rivalsOf(String key) {
        if (key.equals("payloadFile")) {
            return List.of("useRandomizedPayloads");
        }
        return RIVALS.stream()
                .filter(pair -> pair.contains(key))
                .flatMap(List::stream)
                .filter(other -> !other.equals(key))
                .toList();
    }

    @Override
    public Optional<Workload> resolve(Node.Mapping written, PayloadFiles payloads, Problems problems) {
        return new MessagingRules(new WorkloadDraft(TABLE, written, problems), payloads).resolve();
    }
}
