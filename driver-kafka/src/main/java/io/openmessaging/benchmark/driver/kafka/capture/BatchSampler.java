package io.openmessaging.benchmark.driver.kafka.capture;

import io.openmessaging.benchmark.driver.kafka.TopicAdmin;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.text.Quantities;
import java.nio.ByteBuffer;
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
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.Records;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.FetchRequest;
import org.apache.kafka.common.requests.FetchResponse;
import org.apache.kafka.common.utils.internals.BufferSupplier;

/**
 * Reads record batches from spots spread evenly over what each topic was sent while it was watched. It fetches as a
 * consumer without a group or a session would, and keeps only tallies.
 */
final class BatchSampler {
    static final long BUDGET_BYTES = 256L << 20;

    private static final Duration LIMIT = Timeouts.scaled(Duration.ofSeconds(30));
    private static final int TOPIC_BYTES = 4 << 20;
    private static final int SPOT_BYTES = 16 << 10;
    private static final int MAX_SPOTS = 64;
    private static final int REQUEST_BYTES = 8 << 20;
    private static final int TRIES = 3;
    private static final short LAST_VERSION_WITH_NAMES = 12;

    private final BrokerCalls calls;
    private final EndOffsets cluster;
    private final Deadline deadline = new Deadline(LIMIT);
    private final BufferSupplier buffers = BufferSupplier.create();
    private final Map<String, BatchTally> tallies = new HashMap<>();
    private final Set<String> refused = new TreeSet<>();
    private final List<Spot> again = new ArrayList<>();
    private final long budget;
    private long fetched;

    /**
     * A stretch of one partition. It takes the batches that end in it, so no batch counts twice.
     *
     * @param to exclusive
     * @param completes it is the one batch that an earlier read cut off
     */
    record Spot(WatchedTopic topic, int partition, long from, long to, int bytes, boolean completes, int tries) {}

    BatchSampler(BrokerCalls calls, EndOffsets cluster, long budget) {
        this.calls = calls;
        this.cluster = cluster;
        this.budget = budget;
    }

    /** A tally for each topic, which is empty where nothing could be read. */
    Map<String, BatchTally> sample(List<WatchedTopic> topics, Consumer<String> gaps) throws InterruptedException {
        double written = topics.stream().mapToDouble(WatchedTopic::written).sum();
        List<Spot> spots = new ArrayList<>();
        for (WatchedTopic topic : topics) {
            // A quarter of the budget is shared equally and a quarter by traffic. The rest completes cut batches.
            double share = (1.0 / topics.size() + (double) topic.written() / written) / 4;
            List<Spot> its = spots(topic, (int) Math.min(TOPIC_BYTES, share * (double) budget));
            spots.addAll(its);
            tallies.put(topic.name, new BatchTally());
            double covered = its.stream()
                    .mapToInt(Spot::partition)
                    .distinct()
                    .mapToDouble(topic::written)
                    .sum();
            tally(topic).messages.coversKeys(covered / (double) topic.written());
        }
        while (!spots.isEmpty() && deadline.millisLeft() > 1) {
            again.clear();
            // Should time or bytes run out, it is the quiet topics that go without.
            spots.sort(Comparator.comparingDouble(spot -> (double) (spot.from - spot.to)));
            readAll(spots);
            spots = new ArrayList<>(again);
        }
        report(topics, gaps);
        return tallies;
    }

    /** Cuts the topic's new offsets, partition after partition, into equal parts, and starts a spot at each. */
    static List<Spot> spots(WatchedTopic topic, int bytes) {
        long written = topic.written();
        int count = (int) Math.min(written, Math.max(1, Math.min(MAX_SPOTS, bytes / SPOT_BYTES)));
        List<Spot> spots = new ArrayList<>();
        int partition = 0;
        long passed = 0;
        for (int i = 0; i < count; i++) {
            long start = written * i / count;
            while (passed + topic.written(partition) <= start) {
                passed += topic.written(partition++);
            }
            long origin = topic.first[partition] - passed;
            long to = Math.min(topic.last[partition], origin + written * (i + 1) / count);
            spots.add(new Spot(
                    topic, partition, origin + start, to, Math.max(Records.LOG_OVERHEAD, bytes / count), false, 1));
        }
        return spots;
    }

    /** A request goes to one broker, and can name a partition only once. */
    private void readAll(List<Spot> spots) throws InterruptedException {
        List<Spot> waiting = spots;
        while (!waiting.isEmpty() && deadline.millisLeft() > 1) {
            Optional<Node> broker = leader(waiting.get(0));
            Map<TopicPartition, Spot> request = new LinkedHashMap<>();
            List<Spot> later = new ArrayList<>();
            long bytes = 0;
            for (Spot spot : waiting) {
                TopicPartition partition = new TopicPartition(spot.topic.name, spot.partition);
                if (fetched + spot.bytes > budget || refused.contains(spot.topic.name)) {
                    continue;
                }
                if (bytes < REQUEST_BYTES
                        && fetched + bytes + spot.bytes <= budget
                        && leader(spot).equals(broker)
                        && request.putIfAbsent(partition, spot) == null) {
                    bytes += spot.bytes;
                } else {
                    later.add(spot);
                }
            }
            if (broker.isPresent() && !request.isEmpty()) {
                fetch(broker.get(), request, (int) bytes);
            }
            waiting = later;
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
        unanswered.values().forEach(this::retry);
    }

    private void take(Spot spot, FetchResponseData.PartitionData part) {
        if (part.errorCode() == Errors.TOPIC_AUTHORIZATION_FAILED.code()) {
            refused.add(spot.topic.name);
        } else if (part.errorCode() == Errors.NONE.code()) {
            MemoryRecords records = (MemoryRecords) FetchResponse.recordsOrFail(part);
            fetched += records.sizeInBytes();
            try {
                count(spot, records);
            } catch (KafkaException damaged) {
                // Its message may quote the record. A topic that is left without a sample is reported.
                return;
            }
        }
    }

    private void count(Spot spot, MemoryRecords records) {
        long next = spot.from;
        for (RecordBatch batch : records.batches()) {
            if (batch.lastOffset() >= spot.to) {
                return;
            }
            tally(spot.topic).add(batch, buffers);
            next = batch.nextOffset();
        }
        ByteBuffer cut = records.buffer().slice().position(records.validBytes()).slice();
        if (records.sizeInBytes() == 0) {
            retry(spot);
        } else if (!spot.completes && next < spot.to && cut.remaining() >= Records.LOG_OVERHEAD) {
            // Without the batch that crosses the limit, a sample would hold too few large ones.
            int size = Records.LOG_OVERHEAD + cut.getInt(Records.SIZE_OFFSET);
            again.add(new Spot(spot.topic, spot.partition, next, spot.to, size, true, 1));
        }
    }

    private void retry(Spot spot) {
        if (spot.tries < TRIES) {
            again.add(new Spot(
                    spot.topic, spot.partition, spot.from, spot.to, spot.bytes, spot.completes, spot.tries + 1));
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
