package io.openmessaging.benchmark.driver.kafka.capture;

import io.openmessaging.benchmark.driver.kafka.TopicAdmin;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Timeouts;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsPartition;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsTopic;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.ListOffsetsRequest;
import org.apache.kafka.common.requests.ListOffsetsResponse;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.requests.MetadataResponse;
import org.jspecify.annotations.Nullable;

/** Follows the end offsets of the topics that exist at the start, with one request to each broker a reading. */
final class EndOffsets {
    private static final Duration METADATA_LIMIT = Timeouts.scaled(Duration.ofSeconds(10));
    private static final Duration READING_LIMIT = Timeouts.scaled(Duration.ofSeconds(5));

    /** A topic that is gone stays missing, and a list of all topics is not cheap. */
    private static final int READINGS_PER_LISTING = 5;

    private final BrokerCalls calls;
    private final Predicate<String> wanted;
    private final Map<Integer, Node> brokers = new LinkedHashMap<>();
    private final Map<String, WatchedTopic> topics;
    private int incompleteReadings;

    EndOffsets(BrokerCalls calls, Collection<Node> known, Predicate<String> wanted) throws InterruptedException {
        this.calls = calls;
        this.wanted = wanted;
        known.forEach(broker -> brokers.put(broker.id(), broker));
        topics = list().orElseThrow(() ->
                new BenchmarkException("no broker listed the topics in time; check the cluster, and try again"));
    }

    Optional<Node> leader(WatchedTopic topic, int partition) {
        return Optional.ofNullable(brokers.get(topic.leaders[partition]));
    }

    Map<String, Long> read() throws InterruptedException {
        Map<String, long[]> ends = new HashMap<>();
        for (WatchedTopic topic : topics.values()) {
            long[] unknown = new long[topic.partitions()];
            Arrays.fill(unknown, WatchedTopic.UNKNOWN);
            ends.put(topic.name, unknown);
        }
        for (AbstractResponse answer :
                calls.ask(requests(), new Deadline(READING_LIMIT)).values()) {
            ((ListOffsetsResponse) answer)
                    .topics()
                    .forEach(topic -> topic.partitions().stream()
                            .filter(partition -> partition.errorCode() == Errors.NONE.code())
                            .forEach(partition ->
                                    Objects.requireNonNull(ends.get(topic.name()))[partition.partitionIndex()] =
                                            partition.offset()));
        }
        Map<String, Long> positions = new HashMap<>();
        topics.forEach((name, topic) -> topic.advance(Objects.requireNonNull(ends.get(name)))
                .ifPresent(position -> positions.put(name, position)));
        if (positions.size() < topics.size() && incompleteReadings++ % READINGS_PER_LISTING == 0) {
            list().ifPresent(this::followLeaders);
        }
        return positions;
    }

    /** The topics that were written to, and are still what they were at the start. */
    List<WatchedTopic> finish(Consumer<String> gaps) throws InterruptedException {
        Map<String, WatchedTopic> now = list().orElse(topics);
        followLeaders(now);
        Set<String> changed = new TreeSet<>(now.keySet());
        changed.addAll(topics.keySet());
        changed.removeIf(name -> same(topics.get(name), now.get(name)));
        if (!changed.isEmpty()) {
            gaps.accept("Left out, since they were created, deleted or given partitions meanwhile: "
                    + TopicAdmin.some(changed) + ". Capture again to include them.");
        }
        List<WatchedTopic> kept = topics.values().stream()
                .filter(topic -> !changed.contains(topic.name))
                .toList();
        List<String> offline = kept.stream()
                .filter(topic -> topic.unfollowed() > 0)
                .map(topic -> topic.name)
                .toList();
        if (!offline.isEmpty()) {
            gaps.accept("Partitions of " + TopicAdmin.some(offline)
                    + " had no leader that answered, so their traffic is missing. Capture again when they have.");
        }
        return kept.stream().filter(topic -> topic.written() > 0).toList();
    }

    private static boolean same(@Nullable WatchedTopic before, @Nullable WatchedTopic now) {
        return before != null && now != null && before.id.equals(now.id) && before.partitions() == now.partitions();
    }

    /** A topic that is gone is asked for no more, since its name may be another's by now. */
    private void followLeaders(Map<String, WatchedTopic> now) {
        topics.forEach((name, topic) -> {
            WatchedTopic listed = now.get(name);
            Arrays.setAll(topic.leaders, i -> listed != null && same(topic, listed) ? listed.leaders[i] : -1);
        });
    }

    private Map<Node, ListOffsetsRequest.Builder> requests() {
        Map<Node, Map<String, ListOffsetsTopic>> asked = new HashMap<>();
        for (WatchedTopic topic : topics.values()) {
            for (int partition = 0; partition < topic.partitions(); partition++) {
                ListOffsetsPartition end = new ListOffsetsPartition()
                        .setPartitionIndex(partition)
                        .setTimestamp(ListOffsetsRequest.LATEST_TIMESTAMP);
                leader(topic, partition)
                        .ifPresent(leader -> asked.computeIfAbsent(leader, none -> new HashMap<>())
                                .computeIfAbsent(topic.name, name -> new ListOffsetsTopic().setName(name))
                                .partitions()
                                .add(end));
            }
        }
        Map<Node, ListOffsetsRequest.Builder> requests = new HashMap<>();
        asked.forEach((leader, its) -> requests.put(
                leader,
                ListOffsetsRequest.Builder.forConsumer(true, IsolationLevel.READ_UNCOMMITTED)
                        .setTargetTimes(List.copyOf(its.values()))));
        return requests;
    }

    /** Asks for all topics and names none, so that no broker creates one. Empty when no broker answers. */
    private Optional<Map<String, WatchedTopic>> list() throws InterruptedException {
        for (Node broker : brokers.values().stream().limit(3).toList()) {
            Optional<AbstractResponse> answer =
                    calls.ask(broker, MetadataRequest.Builder.allTopics(), new Deadline(METADATA_LIMIT));
            if (answer.isPresent()) {
                MetadataResponse metadata = (MetadataResponse) answer.get();
                brokers.clear();
                brokers.putAll(metadata.brokersById());
                return Optional.of(topicsOf(metadata));
            }
        }
        return Optional.empty();
    }

    private Map<String, WatchedTopic> topicsOf(MetadataResponse metadata) {
        Map<String, WatchedTopic> found = new TreeMap<>();
        for (var listed : metadata.data().topics()) {
            if (!listed.isInternal() && !listed.partitions().isEmpty() && wanted.test(listed.name())) {
                // A partition that is being moved has more replicas for a while.
                int replicas = listed.partitions().stream()
                        .mapToInt(partition -> partition.replicaNodes().size())
                        .min()
                        .orElseThrow();
                WatchedTopic topic = new WatchedTopic(
                        listed.name(), listed.topicId(), listed.partitions().size(), replicas);
                listed.partitions().forEach(one -> topic.leaders[one.partitionIndex()] = one.leaderId());
                found.put(topic.name, topic);
            }
        }
        return found;
    }
}
