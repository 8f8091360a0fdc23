package io.openmessaging.benchmark.config;

import static io.openmessaging.benchmark.config.MessagingKeys.BACKLOG_DRAIN_RATIO;
import static io.openmessaging.benchmark.config.MessagingKeys.CONSUMER_BACKLOG_SIZE;
import static io.openmessaging.benchmark.config.MessagingKeys.CONSUMER_PER_SUBSCRIPTION;
import static io.openmessaging.benchmark.config.MessagingKeys.FAULTS;
import static io.openmessaging.benchmark.config.MessagingKeys.FIGURES_PER_PARTITION;
import static io.openmessaging.benchmark.config.MessagingKeys.KEY_DISTRIBUTOR;
import static io.openmessaging.benchmark.config.MessagingKeys.MAX_IN_FLIGHT;
import static io.openmessaging.benchmark.config.MessagingKeys.MESSAGE_COUNT;
import static io.openmessaging.benchmark.config.MessagingKeys.MESSAGE_SIZE;
import static io.openmessaging.benchmark.config.MessagingKeys.PARTITIONS_PER_TOPIC;
import static io.openmessaging.benchmark.config.MessagingKeys.PREFILL;
import static io.openmessaging.benchmark.config.MessagingKeys.PRODUCERS_PER_TOPIC;
import static io.openmessaging.benchmark.config.MessagingKeys.RANDOMIZED_PAYLOAD_POOL_SIZE;
import static io.openmessaging.benchmark.config.MessagingKeys.RANDOM_BYTES_RATIO;
import static io.openmessaging.benchmark.config.MessagingKeys.SAMPLE_INTERVAL;
import static io.openmessaging.benchmark.config.MessagingKeys.SETTLE_TIMEOUT;
import static io.openmessaging.benchmark.config.MessagingKeys.STALL_TIMEOUT;
import static io.openmessaging.benchmark.config.MessagingKeys.STAMP_MESSAGES;
import static io.openmessaging.benchmark.config.MessagingKeys.SUBSCRIPTIONS_PER_TOPIC;
import static io.openmessaging.benchmark.config.MessagingKeys.TEST_DURATION;
import static io.openmessaging.benchmark.config.MessagingKeys.TOPICS;

import io.openmessaging.benchmark.config.value.KeyDistributor;
import io.openmessaging.benchmark.config.value.Rate;
import io.openmessaging.benchmark.config.value.Warmup;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.OutgoingBatch;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A resolved workload of producers and consumers, typed.
 *
 * @param subscriptionsPerTopic with named groups, their number
 * @param consumerPerSubscription with named groups, the fewest that one has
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
        List<ConsumerGroup> namedGroups,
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
        Arrivals arrivals,
        boolean figuresPerPartition,
        List<Fault> faults) {

    /** Clients commonly give a send up after this long. */
    private static final long STALL_SECONDS = 120;

    private static final int MAX_UNNAMED_APART = 32;

    /** Reads resolved keys; it validates nothing. */
    public static MessagingWorkload of(Settings keys) {
        List<ConsumerGroup> named = ConsumerGroup.named(keys);
        return new MessagingWorkload(
                Math.toIntExact(keys.get(TOPICS)),
                Math.toIntExact(keys.get(PARTITIONS_PER_TOPIC)),
                Math.toIntExact(keys.get(PRODUCERS_PER_TOPIC)),
                // A result that was read from OMB's JSON names neither its subscriptions nor its size.
                keys.has(MessagingKeys.GROUPS.name())
                        ? named.size()
                        : Math.toIntExact(keys.find(SUBSCRIPTIONS_PER_TOPIC).orElse(1L)),
                named.stream()
                        .mapToInt(ConsumerGroup::consumers)
                        .min()
                        .orElse(Math.toIntExact(keys.get(CONSUMER_PER_SUBSCRIPTION))),
                named,
                Math.toIntExact(keys.find(MESSAGE_SIZE).orElse(1024L)),
                keys.find(RANDOM_BYTES_RATIO).orElse(0.5),
                Math.toIntExact(keys.find(RANDOMIZED_PAYLOAD_POOL_SIZE).orElse(1000L)),
                keys.get(STAMP_MESSAGES),
                keys.get(KEY_DISTRIBUTOR),
                RateScale.rateOf(keys),
                keys.find(MESSAGE_COUNT).orElse(0L),
                Math.toIntExact(keys.find(MAX_IN_FLIGHT).orElse(0L)),
                keys.find(CONSUMER_BACKLOG_SIZE).orElse(0L),
                keys.get(BACKLOG_DRAIN_RATIO),
                keys.find(PREFILL).orElse(0L),
                Warmup.of(keys),
                keys.find(TEST_DURATION).orElse(Duration.ZERO),
                keys.get(SAMPLE_INTERVAL),
                keys.get(SETTLE_TIMEOUT),
                keys.get(STALL_TIMEOUT),
                TopicNames.of(keys),
                Variety.of(keys),
                Pacing.of(keys),
                Arrivals.of(keys),
                keys.find(FIGURES_PER_PARTITION).orElse(false),
                keys.get(FAULTS).stream().map(Fault::of).toList());
    }

    /** Over the measured time. */
    public RateSchedule rateSchedule() {
        return new RateSchedule(rate.perSecond(), pacing.schedule());
    }

    /** A consume-only run still needs one producer a topic for its prefill. */
    public int sendersPerTopic() {
        return onlyReadsExisting() ? 0 : Math.max(1, producersPerTopic);
    }

    /** The run sends nothing, and reads what its topics already hold. */
    public boolean onlyReadsExisting() {
        return names.existing() && producersPerTopic == 0 && prefillBytes == 0;
    }

    /** One of the reading subscriptions, named or not. */
    public ConsumerGroup group(int subscription) {
        return namedGroups.isEmpty()
                ? new ConsumerGroup("group-" + (subscription + 1), consumerPerSubscription, null)
                : namedGroups.get(subscription);
    }

    /** All the groups if they have figures of their own, or else none. */
    public List<ConsumerGroup> groupsApart() {
        int groups = readingSubscriptions();
        return namedGroups.isEmpty() && groups > 1 && groups <= MAX_UNNAMED_APART
                ? IntStream.range(0, groups).mapToObj(this::group).toList()
                : namedGroups;
    }

    public long consumersPerTopic() {
        return namedGroups.isEmpty()
                ? (long) subscriptionsPerTopic * consumerPerSubscription
                : namedGroups.stream().mapToLong(ConsumerGroup::consumers).sum();
    }

    /** The subscriptions that have consumers. */
    public int readingSubscriptions() {
        return consumerPerSubscription == 0 ? 0 : subscriptionsPerTopic;
    }

    /** The mean payload, with tombstones counted as empty. */
    public double bytesPerMessage() {
        return Variety.bytesPerMessage(messageSize, variety.tombstoneRatio());
    }

    /** Whether the payloads are large enough for a stamp, or have it in a header. */
    public boolean allowsStamps() {
        return variety.text() || sizes(List.of()).min().orElse(messageSize) >= OutgoingBatch.MAX_STAMP_BYTES;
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
                + rateSchedule().messagesBy(duration.toNanos());
        double messages = producersPerTopic == 0 ? 0 : messageCount > 0 ? (double) messageCount : scheduled;
        int largest = sizes(payloads).max().orElse(messageSize)
                + (keyDistributor == KeyDistributor.NO_KEY ? 0 : variety.keySize())
                + variety.headerBytes()
                + (stampMessages && variety.text() ? MessageHeader.STAMP.length() + OutgoingBatch.MAX_STAMP_BYTES : 0);
        long bytes = (long) (messages * bytesPerMessage())
                + prefillBytes
                + backlogBytes / Math.max(1, readingSubscriptions());
        return new Demand(
                names.existing() ? 0 : topics,
                partitionsPerTopic,
                topics * sendersPerTopic(),
                (int) (topics * consumersPerTopic()),
                largest,
                payloads.size() > 1 || sizes(payloads).distinct().count() > 1,
                bytes,
                keyDistributor != KeyDistributor.NO_KEY,
                backlogBytes + prefillBytes * readingSubscriptions(),
                stalledMessages(),
                (partitionsPerTopic - 1) / Math.max(1, consumerPerSubscription) + 1,
                new Demand.Named(names.written(), names.read()),
                Settings.EMPTY,
                namedGroups.stream()
                        .map(ConsumerGroup::processing)
                        .filter(Objects::nonNull)
                        .mapToDouble(work -> work.meanNanos() / 1e6)
                        .max()
                        .orElse(0));
    }

    /** A producer's share of the highest rate, for as long as a stall or the run can last. */
    private long stalledMessages() {
        boolean flatOut = rate.kind() != Rate.Kind.FIXED
                || prefillBytes > 0
                || Stream.of(pacing.warmupRate(), pacing.buildRate()).anyMatch(Optional.of(0.0)::equals);
        double highest = Stream.concat(
                        Stream.of(pacing.warmupRate(), pacing.buildRate(), pacing.drainRate())
                                .flatMap(Optional::stream),
                        pacing.schedule().stream().map(RateSchedule.Change::rate))
                .reduce(rate.perSecond(), Math::max);
        double seconds = (double) Math.max(STALL_SECONDS, stallTimeout.toSeconds());
        if (!warmup.automatic() && backlogBytes == 0 && !duration.isZero()) {
            seconds = Math.min(seconds, duration.plus(warmup.stated()).toMillis() / 1e3);
        }
        double all = flatOut ? Double.POSITIVE_INFINITY : highest * seconds;
        if (messageCount > 0 && warmup.isNone()) {
            all = Math.min(all, (double) messageCount);
        }
        long each = (long) Math.ceil(all / Math.max(1, topics * sendersPerTopic()));
        return maxInFlight == 0 ? each : Math.min(each, maxInFlight);
    }
}
