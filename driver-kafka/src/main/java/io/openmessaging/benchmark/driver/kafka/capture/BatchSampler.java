package io.openmessaging.benchmark.driver.kafka.capture;

import io.openmessaging.benchmark.driver.kafka.TopicAdmin;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.FetchRequest;
import org.apache.kafka.common.requests.FetchResponse;
import org.apache.kafka.common.utils.internals.BufferSupplier;

/**
 * Reads record batches from spots spread evenly over what each topic was sent while it was watched. It fetches as a
 * consumer without a group or a session would, and keeps only tallies.
 *
 * <p>A topic's spots are equal in offsets: equal in bytes, they would hold too many small messages. A pilot read tells
 * how many offsets the topic's share of the budget buys.
 */
final class BatchSampler {
    static final long BUDGET_BYTES = 256L << 20;

    private static final Duration LIMIT = Timeouts.scaled(Duration.ofSeconds(30));
    private static final int TOPIC_BYTES = 4 << 20;
    private static final int SPOT_BYTES = 16 << 10;
    private static final int MAX_SPOTS = 64;
    private static final int PILOT_SPOTS = 8;
    private static final int PILOT_BYTES = 4 << 10;

    /** How far a topic may exceed its share, where the pilot met only its small messages. */
    private static final int OVERDRAFT = 8;

    private static final int REQUEST_BYTES = 8 << 20;
    private static final int TRIES = 14;
    private static final short LAST_VERSION_WITH_NAMES = 12;

    private final BrokerCalls calls;
    private final EndOffsets cluster;
    private final long budget;
    private final Deadline deadline = new Deadline(LIMIT);
    private final BufferSupplier buffers = BufferSupplier.create();
    private final Map<String, BatchTally> tallies = new HashMap<>();
    private final Map<WatchedTopic, Long> bytesLeft = new HashMap<>();
    private final Set<String> refused = new TreeSet<>();
    private final List<Spot> again = new ArrayList<>();
    private long fetched;

    /**
     * A stretch of one partition. It takes the batches that end in it, so that large and small ones have one chance.
     *
     * @param to exclusive; a pilot's spot has none, and takes what its first read brings
     * @param bytes to ask for
     */
    record Spot(WatchedTopic topic, int partition, long from, long to, int bytes, int tries) {
        private static final long PILOT = Long.MAX_VALUE;

        Spot retry(long moreBytes) {
            return new Spot(topic, partition, from, to, (int) Math.min(1 << 26, bytes + moreBytes), tries + 1);
        }
    }

    BatchSampler(BrokerCalls calls, EndOffsets cluster, long budget) {
        this.calls = calls;
        this.cluster = cluster;
        this.budget = budget;
    }

    /** A tally for each topic, which is empty where nothing could be read. */
    Map<String, BatchTally> sample(List<WatchedTopic> topics, Consumer<String> gaps) throws InterruptedException {
        // Should time or bytes run out, it is the quiet topics that go without.
        Map<WatchedTopic, Integer> shares = shares(topics);
        read(shares.entrySet().stream()
                .flatMap(share -> pilot(share.getKey(), share.getValue()))
                .toList());
        Map<String, BatchTally> pilots = new HashMap<>(tallies);
        read(shares.entrySet().stream()
                .flatMap(share -> plan(share.getKey(), share.getValue()))
                .toList());
        tallies.replaceAll((name, tally) -> tally.messages.messages() > 0 ? tally : pilots.getOrDefault(name, tally));
        report(topics, gaps);
        return tallies;
    }

    /** The busiest first. A fifth of the budget is shared equally, a fifth by traffic, and the rest is for overruns. */
    private Map<WatchedTopic, Integer> shares(List<WatchedTopic> topics) {
        double written = topics.stream().mapToDouble(WatchedTopic::written).sum();
        Map<WatchedTopic, Integer> shares = new LinkedHashMap<>();
        topics.stream()
                .sorted(Comparator.comparingLong(topic -> -topic.written()))
                .forEach(topic -> shares.put(topic, (int) Math.min(
                        TOPIC_BYTES,
                        (1.0 / topics.size() + (double) topic.written() / written) * (double) budget / 5)));
        return shares;
    }

    private Stream<Spot> pilot(WatchedTopic topic, int share) {
        tallies.put(topic.name, new BatchTally());
        bytesLeft.put(topic, (long) OVERDRAFT * share);
        int count = Math.max(1, Math.min(PILOT_SPOTS, share / (PILOT_SPOTS * SPOT_BYTES)));
        return spots(topic, count, 1, PILOT_BYTES).stream()
                .map(spot -> new Spot(topic, spot.partition, spot.from, Spot.PILOT, PILOT_BYTES, 1));
    }

    private Stream<Spot> plan(WatchedTopic topic, int share) {
        BatchTally pilot = tally(topic);
        if (pilot.messages.messages() == 0) {
            return Stream.empty();
        }
        double perOffset = pilot.messages.meanStoredBytes();
        double perBatch = perOffset * pilot.messagesPerBatch();
        int count = (int) Math.max(1, Math.min(MAX_SPOTS, share / Math.max(SPOT_BYTES, 4 * perBatch)));
        double bytes = (double) share / count;
        List<Spot> spots = spots(topic, count, (long) Math.ceil(bytes / perOffset), (int) (bytes + perBatch));
        double covered = spots.stream()
                .mapToInt(Spot::partition)
                .distinct()
                .mapToDouble(topic::written)
                .sum();
        tallies.put(topic.name, new BatchTally());
        tally(topic).messages.coversKeys(covered / (double) topic.written());
        bytesLeft.put(topic, (long) OVERDRAFT * share);
        return spots.stream();
    }

    /** Cuts the topic's new offsets, partition after partition, into equal parts, and takes the start of each. */
    static List<Spot> spots(WatchedTopic topic, int count, long offsets, int bytes) {
        long written = topic.written();
        List<Spot> spots = new ArrayList<>();
        int partition = 0;
        long passed = 0;
        for (int i = 0; i < count; i++) {
            long start = written * i / count;
            long end = Math.min(start + offsets, written * (i + 1) / count);
            while (start < end) {
                while (passed + topic.written(partition) <= start) {
                    passed += topic.written(partition++);
                }
                long from = topic.first[partition] + start - passed;
                long length = Math.min(end - start, topic.last[partition] - from);
                int asked = (int)
                        Math.max(Math.min(bytes, PILOT_BYTES), (double) bytes * (double) length / (double) offsets);
                spots.add(new Spot(topic, partition, from, from + length, asked, 1));
                start += length;
            }
        }
        return spots;
    }

    /** A request goes to one broker, and can name a partition only once. */
    private void read(List<Spot> spots) throws InterruptedException {
        List<Spot> waiting = spots;
        while (!waiting.isEmpty() && deadline.millisLeft() > 1) {
            Optional<Node> broker = leader(waiting.get(0));
            Map<TopicPartition, Spot> request = new LinkedHashMap<>();
            List<Spot> later = new ArrayList<>();
            long bytes = 0;
            for (Spot spot : waiting) {
                if (spot.tries > TRIES
                        || fetched + spot.bytes > budget
                        || bytesLeft.getOrDefault(spot.topic, 0L) <= 0) {
                    continue;
                }
                if (bytes < REQUEST_BYTES
                        && fetched + bytes + spot.bytes <= budget
                        && leader(spot).equals(broker)
                        && request.putIfAbsent(new TopicPartition(spot.topic.name, spot.partition), spot) == null) {
                    bytes += spot.bytes;
                } else {
                    later.add(spot);
                }
            }
            if (broker.isPresent() && !request.isEmpty()) {
                fetch(broker.get(), request, (int) bytes);
            }
            waiting = Stream.concat(again.stream(), later.stream()).toList();
            again.clear();
        }
    }

    private void fetch(Node broker, Map<TopicPartition, Spot> spots, int bytes) throws InterruptedException {
        Map<TopicPartition, FetchRequest.PartitionData> wanted = new LinkedHashMap<>();
        Map<Uuid, String> names = new HashMap<>();
        spots.forEach((partition, spot) -> {
            names.put(spot.topic.id, spot.topic.name);
            wanted.put(
                    partition,
                    new FetchRequest.PartitionData(
                            spot.topic.id,
                            spot.from,
                            FetchRequest.INVALID_LOG_START_OFFSET,
                            spot.bytes,
                            Optional.empty()));
        });
        short version = names.containsKey(Uuid.ZERO_UUID) ? LAST_VERSION_WITH_NAMES : ApiKeys.FETCH.latestVersion();
        Optional<AbstractResponse> answer = calls.ask(
                broker, FetchRequest.Builder.forConsumer(version, 0, 0, wanted).setMaxBytes(bytes), deadline);
        Map<TopicPartition, Spot> unanswered = new HashMap<>(spots);
        answer.stream()
                .flatMap(response -> ((FetchResponse) response).data().responses().stream())
                .forEach(topic -> topic.partitions().forEach(part -> {
                    String name = topic.topic().isEmpty() ? names.get(topic.topicId()) : topic.topic();
                    Spot spot = unanswered.remove(new TopicPartition(name, part.partitionIndex()));
                    if (spot != null) {
                        take(spot, part);
                    }
                }));
        // A broker that throttles this user answers with nothing.
        unanswered.values().forEach(spot -> again.add(spot.retry(0)));
    }

    private void take(Spot spot, FetchResponseData.PartitionData part) {
        if (part.errorCode() == Errors.TOPIC_AUTHORIZATION_FAILED.code()) {
            refused.add(spot.topic.name);
        } else if (part.errorCode() == Errors.NONE.code()) {
            MemoryRecords records = (MemoryRecords) FetchResponse.recordsOrFail(part);
            fetched += records.sizeInBytes();
            bytesLeft.merge(spot.topic, (long) -records.sizeInBytes(), Long::sum);
            try {
                count(spot, records);
            } catch (KafkaException damaged) {
                // Its message may quote the record. A topic that is left without a sample is reported.
                bytesLeft.remove(spot.topic);
            }
        }
    }

    private void count(Spot spot, MemoryRecords records) {
        long next = spot.from;
        for (RecordBatch batch : records.batches()) {
            if (batch.lastOffset() >= Math.min(spot.to, spot.topic.last[spot.partition])) {
                return;
            }
            tally(spot.topic).add(batch, buffers);
            next = batch.nextOffset();
        }
        if (next == spot.from) {
            // A broker sends nothing in place of a first batch that does not fit.
            again.add(spot.retry(spot.bytes));
        } else if (next < spot.to && spot.to != Spot.PILOT) {
            again.add(new Spot(spot.topic, spot.partition, next, spot.to, spot.bytes, 1));
        }
    }

    private void report(List<WatchedTopic> topics, Consumer<String> gaps) {
        if (!refused.isEmpty()) {
            gaps.accept("This user lacks the ACL Read on the topics " + TopicAdmin.some(refused)
                    + ", so their sizes, keys and codecs are guesses. Grant it, and capture again.");
        }
        List<String> unread = topics.stream()
                .filter(topic -> tally(topic).messages.messages() == 0 && !refused.contains(topic.name))
                .map(topic -> topic.name)
                .toList();
        if (!unread.isEmpty()) {
            gaps.accept("No message of " + TopicAdmin.some(unread) + " could be read within "
                    + Quantities.formatSize((double) budget) + " and " + Quantities.format(LIMIT)
                    + ", so their sizes, keys and codecs are guesses. Capture them alone, with --topics.");
        }
    }

    private Optional<Node> leader(Spot spot) {
        return cluster.leader(spot.topic, spot.partition);
    }

    private BatchTally tally(WatchedTopic topic) {
        return Objects.requireNonNull(tallies.get(topic.name));
    }
}
