package io.openmessaging.benchmark.config.workload;

import static io.openmessaging.benchmark.spi.Key.Type.DURATION;
import static io.openmessaging.benchmark.spi.Key.Type.FLAG;
import static io.openmessaging.benchmark.spi.Key.Type.INTEGER;
import static io.openmessaging.benchmark.spi.Key.Type.NUMBER;
import static io.openmessaging.benchmark.spi.Key.Type.SECTION_LIST;
import static io.openmessaging.benchmark.spi.Key.Type.TEXT;
import static io.openmessaging.benchmark.spi.Key.Type.TEXT_LIST;

import io.openmessaging.benchmark.spi.Key;
import java.util.List;

/** The keys that give a messaging workload named topics, changing rates and varied messages. */
final class ShapeKeys {
    private static final List<Key> CHANGE = List.of(
            Key.of("at", DURATION, "Since the start of the measured time."),
            Key.of("rate", TEXT, "Messages or bytes a second; 0 pauses."),
            Key.of(
                    "ramp",
                    FLAG,
                    "Reach the rate at that time in a straight line from the entry before, and not in a step."));

    static final List<Key> KEYS = List.of(
            Key.of("newTopics", TEXT_LIST, "Names for the topics to create, to find them again after `--keep`."),
            Key.of(
                    "existingTopics",
                    TEXT_LIST,
                    "Topics to use as they are. They are never created, reconfigured or deleted."),
            Key.of("produceTopics", TEXT_LIST, "Existing topics that are only written to."),
            Key.of(
                    "consumeTopics",
                    TEXT_LIST,
                    "Existing topics that are only read; each gets what is sent to its counterpart in `produceTopics`."),
            new Key(
                    "rateSchedule",
                    SECTION_LIST,
                    null,
                    "Changes of rate during the measured time: a list of `at`, `rate` and `ramp`.",
                    List.of(),
                    CHANGE),
            Key.of("warmupProducerRate", TEXT, "The rate during the warm-up. Default: `producerRate`."),
            Key.of("buildProducerRate", TEXT, "The rate while a backlog builds. Default: `producerRate`."),
            Key.of(
                    "drainProducerRate",
                    TEXT,
                    "The rate while a backlog or prefill drains; 0 pauses the producers. Default: `producerRate`."),
            Key.of(
                    "consumerRate",
                    TEXT,
                    "The most that each group reads from a topic a second, shared evenly by its consumers. Default: no limit."),
            Key.of(
                    "latencyLimit",
                    TEXT,
                    "A bound such as `endToEnd.p99Ms < 50`. A search finds the highest rate that holds it; any other run fails if it is broken."),
            Key.of("searchStartRate", TEXT, "The first rate that a search tries. Default: 1000."),
            Key.section(
                    "messageSizeDistribution",
                    "Sizes, or ranges sent at their midpoints, with their weights: `{100: 9, 4KB-8KB: 1}`. Here KB is 1,024.",
                    List.of()),
            Key.of("splitPayloadFile", FLAG, "Send `payloadFile` as successive messages of `messageSize` bytes."),
            Key.of(
                    "repeatPayload",
                    FLAG,
                    "Under a codec, send `payloadFile` as it is, though its repeats compress far better than real data."),
            Key.of("keyCount", INTEGER, "Distinct keys. Default: 10000."),
            Key.of("keySkew", NUMBER, "With `ZIPF`, the nth key is used in proportion to 1 / n^keySkew. Default: 1."),
            Key.of("figuresPerPartition", FLAG, "Report what is read from each partition, for up to 1,000."));

    private ShapeKeys() {}
}
