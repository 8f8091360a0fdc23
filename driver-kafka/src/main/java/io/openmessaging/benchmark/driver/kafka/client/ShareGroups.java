package io.openmessaging.benchmark.driver.kafka.client;

import io.openmessaging.benchmark.driver.BenchmarkDriver.ConsumerInfo;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.TopicAdmin;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Subscription;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListShareGroupOffsetsSpec;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.ShareGroupDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.FencedStateEpochException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.GroupNotEmptyException;
import org.apache.kafka.common.errors.RetriableException;

/** Prepares share groups, waits for their members, and removes their settings. Thread safe. */
public final class ShareGroups {
    /** Of a consumer's properties, those that Kafka takes only from the group, or that mean nothing to one. */
    private static final Set<String> NOT_FOR_THE_CLIENT =
            Set.of(KafkaDriverFile.OFFSET_RESET, KafkaDriverFile.ISOLATION, "enable.auto.commit");

    private final Admin admin;
    private final TopicAdmin topics;
    private final boolean readCommitted;
    private final Set<String> prepared = new HashSet<>();
    private final Map<String, List<ShareBenchmarkConsumer>> local = new ConcurrentHashMap<>();

    public ShareGroups(Admin admin, TopicAdmin topics, KafkaDriverFile file) {
        this.admin = admin;
        this.topics = topics;
        readCommitted = "read_committed".equals(file.consumerProperties("").get(KafkaDriverFile.ISOLATION));
    }

    /** Takes an ordinary consumer's properties. */
    public ShareBenchmarkConsumer join(
            ConsumerInfo wanted,
            Map<String, String> properties,
            ConsumerEvents events,
            boolean paused,
            Duration limit) {
        String group = wanted.subscriptionName();
        prepare(group, wanted.topic(), "earliest".equals(properties.get(KafkaDriverFile.OFFSET_RESET)), limit);
        Map<String, String> own = new HashMap<>(properties);
        own.keySet().removeAll(NOT_FOR_THE_CLIENT);
        ShareBenchmarkConsumer consumer =
                new ShareBenchmarkConsumer(own, wanted, events, () -> isReadToTheEnd(group), paused);
        local.computeIfAbsent(group, name -> new CopyOnWriteArrayList<>()).add(consumer);
        return consumer;
    }

    private synchronized void prepare(String group, String topic, boolean fromEarliest, Duration limit) {
        Deadline deadline = new Deadline(limit.dividedBy(2));
        try {
            if (!prepared.contains(group)) {
                if (readCommitted) {
                    deadline.await(alterIsolation(List.of(group), AlterConfigOp.OpType.SET));
                }
                fixStart(group, offsets(topic, fromEarliest, deadline), deadline);
                prepared.add(group);
            }
        } catch (ExecutionException e) {
            throw new BenchmarkException(
                    "Cannot prepare share group " + group + ": " + BenchmarkException.describe(e)
                            + "; share groups need Kafka 4.2 or later, with share.version at 1 or more",
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BenchmarkException("Interrupted while preparing share group " + group, e);
        }
    }

    private Map<TopicPartition, Long> offsets(String topic, boolean earliest, Deadline deadline)
            throws InterruptedException, ExecutionException {
        Map<TopicPartition, OffsetSpec> wanted = topics.partitions(List.of(topic), deadline).stream()
                .collect(Collectors.toMap(
                        partition -> partition, partition -> earliest ? OffsetSpec.earliest() : OffsetSpec.latest()));
        return deadline.await(admin.listOffsets(wanted).all()).entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, found -> found.getValue().offset()));
    }

    /** Left alone, each partition would start wherever its log ends at the first fetch, and miss what came before. */
    private void fixStart(String group, Map<TopicPartition, Long> offsets, Deadline deadline)
            throws InterruptedException, ExecutionException {
        while (true) {
            try {
                deadline.await(admin.alterShareGroupOffsets(group, offsets).all());
                return;
            } catch (ExecutionException e) {
                if (e.getCause() instanceof GroupNotEmptyException) {
                    return; // Another worker's consumers have joined, so that worker has done this.
                }
                boolean passing =
                        e.getCause() instanceof RetriableException || e.getCause() instanceof FencedStateEpochException;
                if (!passing || !deadline.pauseForRetry()) {
                    throw e;
                }
            }
        }
    }

    /** Consumers that start paused are not in their group, so there is nothing to wait for. */
    public void await(List<Subscription> subscriptions, Duration limit) throws InterruptedException {
        Deadline deadline = new Deadline(limit);
        for (Subscription group : subscriptions) {
            List<ShareBenchmarkConsumer> own = local.getOrDefault(group.name(), List.of());
            if (group.consumers() == 0 || own.stream().anyMatch(ShareBenchmarkConsumer::paused)) {
                continue;
            }
            int partitions = topics.partitions(List.of(group.topic()), deadline).size();
            for (Optional<String> lack = lack(group, partitions, deadline);
                    lack.isPresent();
                    lack = lack(group, partitions, deadline)) {
                if (!deadline.pauseForRetry()) {
                    String errors = own.stream()
                            .flatMap(consumer -> consumer.lastError().stream())
                            .limit(1)
                            .map(cause -> "; " + cause)
                            .collect(Collectors.joining());
                    throw new BenchmarkException("Consumers were not ready within " + Quantities.format(limit) + ": "
                            + group.name() + " (" + lack.get() + errors + ")");
                }
            }
        }
    }

    private Optional<String> lack(Subscription group, int partitions, Deadline deadline) throws InterruptedException {
        ShareGroupDescription found;
        try {
            found = Objects.requireNonNull(deadline.await(
                            admin.describeShareGroups(List.of(group.name())).all())
                    .get(group.name()));
        } catch (ExecutionException e) {
            return Optional.of(BenchmarkException.describe(e));
        }
        // A member learns of its assignment with its next heartbeat, which also raises its epoch.
        long current = found.members().stream()
                .filter(member -> member.memberEpoch() == found.groupEpoch())
                .count();
        if (current < group.consumers()) {
            return Optional.of(current + " of " + group.consumers() + " consumers have their assignment");
        }
        long assigned = found.members().stream()
                .flatMap(member -> member.assignment().topicPartitions().stream())
                .distinct()
                .count();
        return assigned < partitions
                ? Optional.of(assigned + " of " + partitions + " partitions are assigned")
                : Optional.empty();
    }

    private KafkaFuture<Boolean> isReadToTheEnd(String group) {
        return admin.listShareGroupOffsets(Map.of(group, new ListShareGroupOffsetsSpec()))
                .partitionsToOffsetInfo(group)
                .thenApply(offsets -> !offsets.isEmpty()
                        && offsets.values().stream()
                                .allMatch(info -> info != null && info.lag().equals(Optional.of(0L))));
    }

    /** A group's settings outlive the group. */
    public void deleteSettings(List<String> groups, Duration limit) throws InterruptedException {
        try {
            if (readCommitted && !groups.isEmpty()) {
                new Deadline(limit).await(alterIsolation(groups, AlterConfigOp.OpType.DELETE));
            }
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof GroupIdNotFoundException)) {
                throw new BenchmarkException(
                        "Could not delete the settings of " + TopicAdmin.some(groups) + ": "
                                + BenchmarkException.describe(e),
                        e);
            }
        }
    }

    private KafkaFuture<Void> alterIsolation(List<String> groups, AlterConfigOp.OpType change) {
        Map<ConfigResource, Collection<AlterConfigOp>> changes = new HashMap<>();
        groups.forEach(group -> changes.put(
                new ConfigResource(ConfigResource.Type.GROUP, group),
                List.of(new AlterConfigOp(new ConfigEntry("share.isolation.level", "read_committed"), change))));
        return admin.incrementalAlterConfigs(changes).all();
    }
}
