package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Settings;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A resolved workload of producers and consumers, typed.
 *
 * @param messageCount messages to measure; 0 when the duration decides
 * @param maxInFlight unacknowledged messages per producer; 0 for no limit
 * @param backlogBytes unread payload to build up over all subscriptions, at the producers' rate
 * @param prefillBytes payload to write flat out, unmeasured, before the consumers start
 * @param duration the measured time, or the hold after a drain; with a count or no producers, a cap where not zero
 * @param settleTimeout how long to wait at the end for messages that are still under way
 * @param stallTimeout how long a run may make no progress before it is ended as failed
 */
public record MessagingWorkload(
        int topics,
        int partitionsPerTopic,
        int producersPerTopic,
        int subscriptionsPerTopic,
        int consumerPerSubscription,
        int messageSize,
        double randomBytesRatio,
        int payloadPoolSize,
        boolean stampMessages,
        KeyDistributor keyDistributor,
        Rate rate,
        long messageCount,
        int maxInFlight,
        long backlogBytes,
        double backlogDrainRatio,
        long prefillBytes,
        Warmup warmup,
        Duration duration,
        Duration sampleInterval,
        Duration settleTimeout,
        Duration stallTimeout,
        TopicNames names,
        Variety variety,
        Pacing pacing,
        boolean figuresPerPartition) {

    /** Reads resolved keys; it validates nothing. */
    public static MessagingWorkload of(Settings keys) {
        return new MessagingWorkload(
                count(keys, "topics", 1),
                count(keys, "partitionsPerTopic", 1),
                count(keys, "producersPerTopic", 1),
                count(keys, "subscriptionsPerTopic", 1),
                count(keys, "consumerPerSubscription", 1),
                count(keys, "messageSize", 1024),
                keys.number("randomBytesRatio").orElse(0.5),
                count(keys, "randomizedPayloadPoolSize", 1000),
                keys.flag("stampMessages").orElse(true),
                keys.text("keyDistributor").map(KeyDistributor::valueOf).orElse(KeyDistributor.NO_KEY),
                keys.text("producerRate").map(Rate::parse).orElse(Rate.SEARCH),
                keys.integer("messageCount").orElse(0L),
                count(keys, "maxInFlight", 0),
                keys.bytes("consumerBacklogSize").orElse(0L),
                keys.number("backlogDrainRatio").orElse(1.0),
                keys.bytes("prefill").orElse(0L),
                Warmup.of(keys),
                keys.duration("testDuration").orElse(Duration.ZERO),
                keys.duration("sampleInterval").orElse(Duration.ofSeconds(10)),
                keys.duration("settleTimeout").orElse(Duration.ofSeconds(30)),
                keys.duration("stallTimeout").orElse(Duration.ofSeconds(60)),
                TopicNames.of(keys),
                Variety.of(keys),
                Pacing.of(keys),
                keys.flag("figuresPerPartition").orElse(false));
    }

    private static int count(Settings keys, String key, int fallback) {
        return keys.integer(key).map(Math::toIntExact).orElse(fallback);
    }

    /** A consume-only run still needs one producer a topic for its prefill. */
    public int sendersPerTopic() {
        return onlyReadsExisting() ? 0 : Math.max(1, producersPerTopic);
    }

    /** The run sends nothing, and reads what its topics already hold. */
    public boolean onlyReadsExisting() {
        return names.existing() && producersPerTopic == 0 && prefillBytes == 0;
    }

    /** The subscriptions that have consumers. */
    public int readingSubscriptions() {
        return consumerPerSubscription == 0 ? 0 : subscriptionsPerTopic;
    }

    /** The sizes that will be sent, where they can differ from {@code messageSize}. */
    public IntStream sizes(List<byte[]> payloads) {
        return IntStream.concat(
                payloads.stream().mapToInt(payload -> payload.length),
                variety.sizes().stream().mapToInt(Variety.Size::bytes));
    }

    /** The payloads are those that are given and not generated. */
    public Demand demand(List<byte[]> payloads) {

        double scheduled = rate.perSecond() * warmup.stated().toMillis() / 1000
                + new RateSchedule(rate.perSecond(), pacing.schedule()).messagesBy(duration.toNanos());
        double messages = producersPerTopic == 0 ? 0 : messageCount > 0 ? (double) messageCount : scheduled;
        int largest = sizes(payloads).max().orElse(messageSize);
        long bytes =
                (long) (messages * messageSize) + prefillBytes + backlogBytes / Math.max(1, readingSubscriptions());
        return new Demand(
                names.existing() ? 0 : topics,
                partitionsPerTopic,
                topics * sendersPerTopic(),
                topics * readingSubscriptions() * consumerPerSubscription,
                largest,
                bytes,
                keyDistributor != KeyDistributor.NO_KEY,
                backlogBytes + prefillBytes * readingSubscriptions(),
                Settings.EMPTY);
    }
}
