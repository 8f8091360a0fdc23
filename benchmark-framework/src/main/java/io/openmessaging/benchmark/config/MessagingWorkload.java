package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Settings;
import java.time.Duration;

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
        Duration warmup,
        Duration duration,
        Duration sampleInterval,
        Duration settleTimeout,
        Duration stallTimeout) {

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
                keys.duration("warmupDuration").orElse(Duration.ZERO),
                keys.duration("testDuration").orElse(Duration.ZERO),
                keys.duration("sampleInterval").orElse(Duration.ofSeconds(10)),
                keys.duration("settleTimeout").orElse(Duration.ofSeconds(30)),
                keys.duration("stallTimeout").orElse(Duration.ofSeconds(60)));
    }

    private static int count(Settings keys, String key, int fallback) {
        return keys.integer(key).map(Math::toIntExact).orElse(fallback);
    }

    /** A consume-only run still needs one producer a topic for its prefill. */
    public int sendersPerTopic() {
        return Math.max(1, producersPerTopic);
    }

    /** The subscriptions that have consumers. */
    public int readingSubscriptions() {
        return consumerPerSubscription == 0 ? 0 : subscriptionsPerTopic;
    }

    public Demand demand() {
        double seconds = (warmup.toMillis() + duration.toMillis()) / 1000.0;
        double messages =
                producersPerTopic == 0 ? 0 : messageCount > 0 ? (double) messageCount : rate.perSecond() * seconds;
        long bytes =
                (long) (messages * messageSize) + prefillBytes + backlogBytes / Math.max(1, readingSubscriptions());
        return new Demand(
                topics,
                partitionsPerTopic,
                topics * sendersPerTopic(),
                topics * readingSubscriptions() * consumerPerSubscription,
                messageSize,
                bytes);
    }
}
