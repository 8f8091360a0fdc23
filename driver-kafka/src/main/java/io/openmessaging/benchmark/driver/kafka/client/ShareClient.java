package io.openmessaging.benchmark.driver.kafka.client;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver.ConsumerInfo;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.TopicAdmin;
import io.openmessaging.benchmark.driver.kafka.access.AclResource;
import io.openmessaging.benchmark.driver.kafka.access.Need;
import io.openmessaging.benchmark.driver.kafka.access.Permission;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.driver.kafka.part.KafkaSession;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.NamedTopics;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Subscription;
import io.openmessaging.benchmark.spi.Timeouts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListShareGroupOffsetsSpec;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.FencedStateEpochException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.GroupNotEmptyException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/** Kafka's own producers, and its consumers in share groups, which it prepares and waits for. Thread safe. */
public final class ShareClient extends StandardClient {
    /** Of a consumer's properties, those that Kafka takes only from the group, or that mean nothing to one. */
    private static final Set<String> NOT_FOR_THE_CLIENT =
            Set.of(KafkaDriverFile.OFFSET_RESET, KafkaDriverFile.ISOLATION, "enable.auto.commit");

    private static final Duration PREPARE_LIMIT = Timeouts.scaled(Duration.ofSeconds(15));

    private final Set<String> prepared = new HashSet<>();

    @Override
    public boolean isChosenBy(Settings settings) {
        KafkaDriverFile file = new KafkaDriverFile(settings);
        return file.usesClient("standard") && file.usesShareGroups();
    }

    /** The admin client sets where each group starts, and what it reads. */
    @Override
    public List<Need> needs(KafkaDriverFile file, Demand demand) {
        List<Need> needs = new ArrayList<>(super.needs(file, demand));
        if (demand.consumers() > 0) {
            needs.addAll(Need.of(
                    Need.Client.ADMIN, AclResource.topics(file, demand.named().read()), Permission.READ_TOPIC));
            needs.add(new Need(Need.Client.ADMIN, Permission.JOIN_GROUP, AclResource.groups(file)));
            if (readsCommitted(file)) {
                needs.add(new Need(Need.Client.ADMIN, Permission.CHANGE_GROUP_SETTINGS, AclResource.groups(file)));
            }
        }
        return needs;
    }

    @Override
    public BenchmarkConsumer consumer(KafkaSession session, ConsumerInfo wanted, NamedTopics.@Nullable Start start) {
        String group = wanted.subscriptionName();
        Map<String, String> properties = properties(session, wanted, start);
        boolean earliest = "earliest".equals(properties.get(KafkaDriverFile.OFFSET_RESET));
        prepare(session, group, wanted.topic(), earliest ? OffsetSpec.earliest() : OffsetSpec.latest());
        properties.keySet().removeAll(NOT_FOR_THE_CLIENT);
        takePlace(wanted);
        ShareBenchmarkConsumer consumer = new ShareBenchmarkConsumer(
                properties,
                wanted,
                probe.events,
                session.traffic(),
                () -> isReadToTheEnd(session.admin(), group),
                start == NamedTopics.Start.OLDEST_PAUSED);
        return joined(wanted, consumer);
    }

    private synchronized void prepare(KafkaSession session, String group, String topic, OffsetSpec from) {
        Deadline deadline = new Deadline(PREPARE_LIMIT);
        try {
            if (!prepared.contains(group)) {
                if (readsCommitted(session.file())) {
                    deadline.await(alterIsolation(session.admin(), List.of(group), AlterConfigOp.OpType.SET));
                }
                List<TopicPartition> partitions = session.topics().partitions(List.of(topic), deadline);
                fixStart(session.admin(), group, session.topics().offsets(partitions, from, deadline), deadline);
                prepared.add(group);
            }
        } catch (ExecutionException e) {
            throw new BenchmarkException(
                    "Cannot prepare share group " + group + ": " + BenchmarkException.describe(e)
                            + "; share groups need Kafka 4.2 or later, with share.version at 1 or more",
                    e);
        } catch (InterruptedException e) {
            throw BenchmarkException.because("Cannot prepare share group " + group, e);
        }
    }

    private static boolean readsCommitted(KafkaDriverFile file) {
        return "read_committed".equals(file.consumerProperties("").get(KafkaDriverFile.ISOLATION));
    }

    /** Left alone, each partition would start wherever its log ends at the first fetch, and miss what came before. */
    private static void fixStart(Admin admin, String group, Map<TopicPartition, Long> offsets, Deadline deadline)
            throws InterruptedException, ExecutionException {
        try {
            deadline.retrying(
                    () -> admin.alterShareGroupOffsets(group, offsets).all(),
                    cause -> cause instanceof RetriableException || cause instanceof FencedStateEpochException);
        } catch (ExecutionException e) {
            // If another worker's consumers have joined, that worker has done this.
            if (!(e.getCause() instanceof GroupNotEmptyException)) {
                throw e;
            }
        }
    }

    /** Consumers that start paused are not in their group, so there is nothing to wait for. */
    @Override
    public void awaitConsumers(KafkaSession session, List<Subscription> subscriptions, Duration limit)
            throws InterruptedException {
        super.awaitConsumers(
                session, subscriptions.stream().filter(this::hasJoined).toList(), limit);
    }

    private boolean hasJoined(Subscription group) {
        return byGroup.getOrDefault(group.name(), List.of()).stream()
                .noneMatch(consumer -> ((ShareBenchmarkConsumer) consumer).paused());
    }

    private static KafkaFuture<Boolean> isReadToTheEnd(Admin admin, String group) {
        return admin.listShareGroupOffsets(Map.of(group, new ListShareGroupOffsetsSpec()))
                .partitionsToOffsetInfo(group)
                .thenApply(offsets -> !offsets.isEmpty()
                        && offsets.values().stream()
                                .allMatch(info -> info != null && info.lag().equals(Optional.of(0L))));
    }

    @Override
    public void delete(KafkaSession session, List<String> topics, List<String> subscriptions, Duration limit)
            throws InterruptedException {
        try {
            super.delete(session, topics, subscriptions, limit);
        } finally {
            deleteSettings(session, subscriptions, limit);
        }
    }

    /** A group's settings outlive the group. */
    private static void deleteSettings(KafkaSession session, List<String> groups, Duration limit)
            throws InterruptedException {
        try {
            if (readsCommitted(session.file()) && !groups.isEmpty()) {
                new Deadline(limit).await(alterIsolation(session.admin(), groups, AlterConfigOp.OpType.DELETE));
            }
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof GroupIdNotFoundException)) {
                throw BenchmarkException.because("Could not delete the settings of " + TopicAdmin.some(groups), e);
            }
        }
    }

    private static KafkaFuture<Void> alterIsolation(Admin admin, List<String> groups, AlterConfigOp.OpType change) {
        Map<ConfigResource, Collection<AlterConfigOp>> changes = new HashMap<>();
        groups.forEach(group -> changes.put(
                new ConfigResource(ConfigResource.Type.GROUP, group),
                List.of(new AlterConfigOp(new ConfigEntry("share.isolation.level", "read_committed"), change))));
        return admin.incrementalAlterConfigs(changes).all();
    }
}
