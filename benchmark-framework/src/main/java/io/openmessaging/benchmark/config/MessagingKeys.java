package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.config.value.Bursts;
import io.openmessaging.benchmark.config.value.KeyDistributor;
import io.openmessaging.benchmark.config.value.PayloadFormat;
import io.openmessaging.benchmark.config.value.Price;
import io.openmessaging.benchmark.config.value.Warmup;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.TypedKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The keys of a workload of producers and consumers, in the manual's order. A new one is declared here, and read with
 * {@link Settings#get}. Defaults that depend on other keys are in the workload's rules.
 */
public final class MessagingKeys {
    public static final long MAX_COUNT = 10_000_000;
    public static final long MAX_BYTES = 1L << 60;
    private static final List<Key> ALL = new ArrayList<>();

    public static final TypedKey<String> NAME =
            add(Key.text("name", "The label in logs and results. Default: the file's name."));
    public static final TypedKey<Long> TOPICS =
            add(Key.integer("topics", "Topics to create.").orElse(1));
    public static final TypedKey<Long> PARTITIONS_PER_TOPIC =
            add(Key.integer("partitionsPerTopic", "Partitions in each topic.")
                    .orElse(1)
                    .between(1, MAX_COUNT));
    public static final TypedKey<Long> PRODUCERS_PER_TOPIC = add(Key.integer(
                    "producersPerTopic",
                    "Producers for each topic. 0, with `prefill` or `existingTopics`, only consumes.")
            .orElse(1)
            .between(0, MAX_COUNT));
    public static final TypedKey<Long> SUBSCRIPTIONS_PER_TOPIC =
            add(Key.integer("subscriptionsPerTopic", "Consumer groups for each topic. 0 only produces.")
                    .orElse(0)
                    .between(0, MAX_COUNT));
    public static final TypedKey<Long> CONSUMER_PER_SUBSCRIPTION =
            add(Key.integer("consumerPerSubscription", "Consumers in each group.")
                    .orElse(1)
                    .between(0, MAX_COUNT));
    public static final TypedKey<Map<String, Settings>> GROUPS = add(Key.namedSections(
            "groups",
            "In place of the two keys above: groups by name, each with its `consumers` and `processingTime`.",
            ConsumerGroup.KEYS));
    public static final TypedKey<String> PRODUCER_RATE = add(
            Key.text(
                    "producerRate",
                    "Messages a second over all producers, or bytes (`100MiB/s`). `max`, or 10,000,000 and more, is flat out; 0 searches for the highest rate. Required, except with `messageCount` or without producers."));
    public static final TypedKey<String> SCALE = add(Key.text(
                    "scale",
                    "Multiplies every rate of the producers. `search` finds the highest that meets every objective.")
            .implying(1));
    public static final Key ARRIVALS = add(Key.choice(
            "arrivals", "How messages are spaced around their rate. Default: even.", "even", Arrivals.POISSON));
    public static final Key BURSTS = add(Key.section(
            "bursts",
            "`{every: 1m, for: 5s, times: 4}` sends four times as fast in a burst as between bursts. `producerRate` stays the mean.",
            Bursts.KEYS));
    public static final TypedKey<Long> MAX_IN_FLIGHT = add(Key.integer(
                    "maxInFlight", "Unacknowledged messages for each producer; 1 waits for each. Default: no limit.")
            .between(0, MAX_COUNT));
    public static final TypedKey<KeyDistributor> KEY_DISTRIBUTOR =
            add(Key.oneOf("keyDistributor", KeyDistributor.class, "How messages get their keys.")
                    .orElse("NO_KEY"));
    public static final TypedKey<Long> MESSAGE_SIZE =
            add(Key.size("messageSize", "Payload bytes. Required, except with `payloadFile` or `payloadLines`.")
                    .between(1, 1L << 30));
    public static final TypedKey<String> PAYLOAD_FILE = add(
            Key.text(
                    "payloadFile",
                    "A file of `messageSize` bytes to send, or a folder whose files are sent in turn. Default: generated payloads."));
    public static final TypedKey<String> PAYLOAD_LINES =
            add(Key.text("payloadLines", "A text file whose lines are sent in turn, one a message."));
    public static final TypedKey<PayloadFormat> PAYLOAD_FORMAT = add(Key.oneOf(
                    "payloadFormat",
                    PayloadFormat.class,
                    "What generated payloads hold: random bytes and zeros, or valid JSON.")
            .implying("BYTES"));
    public static final Key HEADERS =
            add(Key.of("headers", Key.Type.PROPERTIES, "Headers of every message: `{source: checkout}`."));
    public static final Key HEADER_SIZES = add(Key.section(
            "headerSizes",
            "Headers with new hexadecimal text in each message, by their bytes: `{trace-id: 32}`.",
            List.of()));
    public static final TypedKey<Double> TOMBSTONE_RATIO =
            add(Key.number("tombstoneRatio", "The share of messages that have a key and no payload.")
                    .implying(0)
                    .between(0, 1));
    public static final TypedKey<Boolean> USE_RANDOMIZED_PAYLOADS =
            add(Key.flag("useRandomizedPayloads", "Generate payloads, and ignore `payloadFile`."));
    public static final TypedKey<Double> RANDOM_BYTES_RATIO = add(Key.number(
                    "randomBytesRatio",
                    "The random share of a generated payload; the rest is zeros. Default: 0.5, or 0 with `useRandomizedPayloads: true`, as in OMB.")
            .between(0, 1));
    public static final TypedKey<Long> RANDOMIZED_PAYLOAD_POOL_SIZE = add(Key.integer(
                    "randomizedPayloadPoolSize", "Payloads to generate. Default: 1000, or as many as fit in 64 MiB.")
            .between(0, MAX_COUNT));
    public static final TypedKey<Boolean> STAMP_MESSAGES = add(Key.flag(
                    "stampMessages",
                    "Stamp each message with its producer, sequence and due time, for microsecond end-to-end latency and the `delivery` check.")
            .orElse(true));
    public static final TypedKey<String> WARMUP_DURATION = add(
            Key.text(
                    Warmup.KEY,
                    "Unmeasured load before the test: a duration, or `auto` for until it is steady. Default: `auto`; none where a `messageCount` or `prefill` goes to named topics."));
    public static final TypedKey<Double> WARMUP_DURATION_MINUTES =
            add(Key.number("warmupDurationMinutes", "OMB's form of `warmupDuration`.")
                    .between(0, MAX_COUNT));
    public static final TypedKey<Duration> TEST_DURATION = add(
            Key.duration(
                    "testDuration",
                    "The measured time; after a backlog, the hold. Required, except with `messageCount` or without producers, where it is a cap."));
    public static final TypedKey<Double> TEST_DURATION_MINUTES = add(
            Key.number("testDurationMinutes", "OMB's form of `testDuration`.").between(0, MAX_COUNT));
    public static final TypedKey<Long> MESSAGE_COUNT = add(
            Key.integer("messageCount", "Measure this many messages, then end.").between(0, MAX_BYTES));
    public static final TypedKey<Long> CONSUMER_BACKLOG_SIZE = add(Key.size(
                    "consumerBacklogSize",
                    "Pause the consumers until this much is unread over all groups, then drain it.")
            .between(0, MAX_BYTES));
    public static final TypedKey<Double> CONSUMER_BACKLOG_SIZE_GB =
            add(Key.number("consumerBacklogSizeGB", "OMB's form of `consumerBacklogSize`, in GiB.")
                    .between(0, MAX_COUNT));
    public static final TypedKey<Double> BACKLOG_DRAIN_RATIO =
            add(Key.number("backlogDrainRatio", "The share of the backlog that must drain.")
                    .orElse(1)
                    .between(0, 1));
    public static final TypedKey<Long> PREFILL =
            add(Key.size("prefill", "Payload to write flat out, unmeasured, before the consumers start.")
                    .between(0, MAX_BYTES));
    public static final TypedKey<Duration> RETENTION =
            add(Key.duration("retention", "How long the topics keep a message. Needs the tiered driver."));
    public static final TypedKey<Long> RETENTION_SIZE =
            add(Key.size("retentionSize", "How much each partition keeps. Needs the tiered driver.")
                    .between(1, MAX_BYTES));
    public static final TypedKey<Boolean> EXPIRE_BACKLOG = add(Key.flag(
            "expireBacklog",
            "Time how retention removes the backlog or prefill, in place of a drain. Needs the tiered driver."));
    public static final TypedKey<Duration> SAMPLE_INTERVAL =
            add(Key.duration("sampleInterval", "The time between OMB's log lines and samples.")
                    .orElse("10s"));
    public static final TypedKey<Duration> SETTLE_TIMEOUT =
            add(Key.duration("settleTimeout", "How long to wait at the end for messages under way.")
                    .orElse("30s"));
    public static final TypedKey<Duration> STALL_TIMEOUT =
            add(Key.duration("stallTimeout", "How long a run may make no progress before it fails.")
                    .orElse("1m"));
    public static final TypedKey<Double> PRICE_PER_HOUR = add(
            Key.number(Price.KEY, "As `--price-per-hour`, for a price that depends on a variant or a swept value."));
    public static final TypedKey<List<Settings>> FAULTS = add(Key.sections(
            "faults",
            "What happens during the run, and when. Each fault is proved, and is a phase with figures of its own.",
            FaultTypes.entryKeys()));
    public static final TypedKey<List<String>> NEW_TOPICS =
            add(Key.texts("newTopics", "Names for the topics to create, to find them again after `--keep`."));
    public static final TypedKey<List<String>> EXISTING_TOPICS = add(
            Key.texts("existingTopics", "Topics to use as they are. They are never created, reconfigured or deleted."));
    public static final TypedKey<List<String>> PRODUCE_TOPICS =
            add(Key.texts("produceTopics", "Existing topics that are only written to."));
    public static final TypedKey<List<String>> CONSUME_TOPICS = add(Key.texts(
            "consumeTopics",
            "Existing topics that are only read; each gets what is sent to its counterpart in `produceTopics`."));
    public static final TypedKey<List<Settings>> RATE_SCHEDULE = add(Key.sections(
            "rateSchedule",
            "Changes of rate during the measured time: a list of `at`, `rate` or `scale`, `streams` and `ramp`.",
            RateSchedule.Change.KEYS));
    public static final TypedKey<String> WARMUP_PRODUCER_RATE =
            add(Key.text("warmupProducerRate", "The rate during the warm-up. Default: `producerRate`."));
    public static final TypedKey<String> BUILD_PRODUCER_RATE =
            add(Key.text("buildProducerRate", "The rate while a backlog builds. Default: `producerRate`."));
    public static final TypedKey<String> DRAIN_PRODUCER_RATE = add(Key.text(
            "drainProducerRate",
            "The rate while a backlog or prefill drains; 0 pauses the producers. Default, or -1: `producerRate`."));
    public static final TypedKey<String> CONSUMER_RATE = add(
            Key.text(
                    "consumerRate",
                    "The most that each group reads from a topic a second, shared evenly by its consumers. Default: no limit."));
    public static final TypedKey<List<String>> OBJECTIVES = add(Objective.KEY);
    public static final TypedKey<String> LATENCY_LIMIT = add(Objective.LATENCY_LIMIT);
    public static final TypedKey<String> SEARCH_START_RATE = add(
            Key.text("searchStartRate", "The first rate that a search tries.").implying(1000));
    public static final Key MESSAGE_SIZE_DISTRIBUTION = add(Key.section(
            "messageSizeDistribution",
            "Sizes, or ranges sent at their midpoints, with their weights: `{100: 9, 4KiB-8KiB: 1}`.",
            List.of()));
    public static final TypedKey<Boolean> SPLIT_PAYLOAD_FILE =
            add(Key.flag("splitPayloadFile", "Send `payloadFile` as successive messages of `messageSize` bytes."));
    public static final TypedKey<Boolean> REPEAT_PAYLOAD = add(Key.flag(
            "repeatPayload",
            "Under a codec, send your payloads as they are, though their repeats compress far better than real data."));
    public static final TypedKey<Long> KEY_COUNT =
            add(Key.integer("keyCount", "Distinct keys.").implying(10000).between(1, MAX_COUNT));
    public static final TypedKey<Long> KEY_SIZE =
            add(Key.size("keySize", "Bytes in each key. Default: 10.").between(1, 1 << 16));
    public static final TypedKey<Double> KEY_SKEW =
            add(Key.number("keySkew", "With `ZIPF`, the nth key is used in proportion to 1 / n^keySkew.")
                    .implying(1)
                    .between(0, 10));
    public static final TypedKey<Boolean> FIGURES_PER_PARTITION =
            add(Key.flag("figuresPerPartition", "Report what is read from each partition, for up to 1,000."));

    public static final Key DRIVER = add(Key.section(
            StreamKeys.DRIVER,
            "Keys of the driver file to change for this traffic, such as `{producerConfig: {acks: all}}`. Flags win.",
            List.of()));
    public static final Key STREAMS = add(Key.namedSections(
            StreamKeys.STREAMS,
            "Streams that run side by side, by name. Each takes the keys that describe traffic.",
            List.of()));

    private MessagingKeys() {}

    public static List<Key> all() {
        return List.copyOf(ALL);
    }

    private static <K extends Key> K add(K key) {
        ALL.add(key);
        return key;
    }
}
