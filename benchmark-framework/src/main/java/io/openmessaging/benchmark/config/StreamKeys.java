package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.config.value.Bursts;
import io.openmessaging.benchmark.config.value.Price;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which keys of a workload describe the run as a whole. Every other one describes traffic, and works in a stream. */
public final class StreamKeys {
    public static final String STREAMS = "streams";
    public static final String DRIVER = "driver";

    /** Among a stream's resolved keys, its name. No file has it. */
    static final String OWN_NAME = "stream";

    /** Written at the top, and known to each stream. */
    public static final List<String> SHARED = names(
            MessagingKeys.NAME,
            MessagingKeys.SCALE,
            MessagingKeys.RATE_SCHEDULE,
            MessagingKeys.WARMUP_DURATION,
            MessagingKeys.WARMUP_DURATION_MINUTES,
            MessagingKeys.TEST_DURATION,
            MessagingKeys.TEST_DURATION_MINUTES,
            MessagingKeys.SAMPLE_INTERVAL,
            MessagingKeys.SETTLE_TIMEOUT,
            MessagingKeys.STALL_TIMEOUT);

    /** They shape the phases of a run of one stream. */
    public static final List<String> WITHOUT_STREAMS = names(
            MessagingKeys.MESSAGE_COUNT,
            MessagingKeys.CONSUMER_BACKLOG_SIZE,
            MessagingKeys.CONSUMER_BACKLOG_SIZE_GB,
            MessagingKeys.BACKLOG_DRAIN_RATIO,
            MessagingKeys.PREFILL,
            MessagingKeys.EXPIRE_BACKLOG,
            MessagingKeys.WARMUP_PRODUCER_RATE,
            MessagingKeys.BUILD_PRODUCER_RATE,
            MessagingKeys.DRAIN_PRODUCER_RATE,
            MessagingKeys.SEARCH_START_RATE);

    /** At the top they bound the run's figures, and in a stream that stream's. */
    private static final List<String> BOUNDS = List.of("objectives", "latencyLimit");

    private static final List<String> OF_RUN_ALONE = List.of(MessagingKeys.FAULTS.name(), Price.KEY, STREAMS);

    private static final int MOST_CYCLES = 6;

    private StreamKeys() {}

    public static boolean fitsInStream(String key) {
        return Stream.of(SHARED, WITHOUT_STREAMS, OF_RUN_ALONE)
                .flatMap(List::stream)
                .noneMatch(key::equalsIgnoreCase);
    }

    /** Whether the key, at the top of a workload with streams, stands for the same key in each of them. */
    public static boolean isTraffic(String key) {
        return fitsInStream(key)
                && BOUNDS.stream().noneMatch(key::equalsIgnoreCase)
                && MessagingKeys.all().stream().map(Key::name).anyMatch(key::equalsIgnoreCase);
    }

    /** A stream's keys as those of a workload by itself. */
    static Settings ofStream(Settings workload, String name) {
        Map<String, Object> keys = new LinkedHashMap<>(workload.asMap());
        keys.keySet().retainAll(SHARED);
        keys.putAll(workload.section(STREAMS).section(name).asMap());
        return new Settings(keys).with(OWN_NAME, name);
    }

    /** The one stream that comes nearest to all of them together. */
    static Settings sumOf(Settings workload, Collection<Workload> streams) {
        double rate = sum(streams, stream -> stream.pacing().scale().writtenRate());
        double topics = sum(streams, MessagingWorkload::topics);
        double groups = sum(streams, stream -> (double) stream.topics() * stream.readingSubscriptions());
        return withCommonCycle(workload, streams)
                .with(
                        MessagingKeys.PRODUCER_RATE.name(),
                        rate == 0 ? "max" : BigDecimal.valueOf(rate).toPlainString())
                .with(MessagingKeys.TOPICS.name(), (long) topics)
                .with(MessagingKeys.PARTITIONS_PER_TOPIC.name(), (long) Math.ceil(
                        sum(streams, stream -> (double) stream.topics() * stream.partitionsPerTopic()) / topics))
                .with(MessagingKeys.PRODUCERS_PER_TOPIC.name(), (long) Math.ceil(
                        sum(streams, stream -> (double) stream.topics() * stream.producersPerTopic()) / topics))
                .with(MessagingKeys.SUBSCRIPTIONS_PER_TOPIC.name(), (long) Math.ceil(groups / topics))
                .with(
                        MessagingKeys.MESSAGE_SIZE.name(),
                        Math.round(sum(streams, stream -> weight(stream) * stream.messageSize())
                                / sum(streams, StreamKeys::weight)));
    }

    /** A stream's part in the whole. Those that run flat out have no rates to tell them apart. */
    static double weight(MessagingWorkload stream) {
        double written = stream.pacing().scale().writtenRate();
        return written > 0 ? written : 1;
    }

    /** Trials and checks go by a cycle that all the bursts end with, or where that is too long, by the longest. */
    private static Settings withCommonCycle(Settings workload, Collection<Workload> streams) {
        List<Workload> bursting = streams.stream()
                .filter(stream -> stream.messaging().arrivals().bursts() != null)
                .toList();
        if (bursting.isEmpty()) {
            return workload;
        }
        Workload slowest = Collections.max(bursting, Comparator.comparingInt(StreamKeys::cycle));
        int common = IntStream.rangeClosed(1, MOST_CYCLES)
                .map(cycles -> cycles * cycle(slowest))
                .filter(seconds -> bursting.stream().allMatch(stream -> seconds % cycle(stream) == 0))
                .findFirst()
                .orElse(cycle(slowest));
        String bursts = MessagingKeys.BURSTS.name();
        return workload.with(bursts, slowest.keys().section(bursts).with(Bursts.EVERY.name(), common + "s"));
    }

    private static int cycle(Workload stream) {
        return stream.messaging().arrivals().cycleSeconds();
    }

    private static double sum(Collection<Workload> streams, ToDoubleFunction<MessagingWorkload> amount) {
        return streams.stream().map(Workload::messaging).mapToDouble(amount).sum();
    }

    private static List<String> names(Key... keys) {
        return Stream.of(keys).map(Key::name).toList();
    }
}
