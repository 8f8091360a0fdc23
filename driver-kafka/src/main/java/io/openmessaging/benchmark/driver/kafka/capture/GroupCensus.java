package io.openmessaging.benchmark.driver.kafka.capture;

import io.openmessaging.benchmark.driver.kafka.TopicAdmin;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.spi.Timeouts;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsResult;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListGroupsOptions;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** Finds the groups that read each topic, and their members, by asking the coordinators. It joins none. */
final class GroupCensus {
    private static final Duration LIMIT = Timeouts.scaled(Duration.ofSeconds(10));
    private static final int GROUPS_PER_REQUEST = 200;

    private final Admin admin;
    private final Set<String> refused = new TreeSet<>();
    private final Set<String> unanswered = new TreeSet<>();
    private final Map<String, Map<String, Integer>> readers = new HashMap<>();

    /** Consumers that assign themselves partitions, as Flink's do, show only by their commits. */
    private final Map<String, Map<String, Long>> committedAtStart;

    private boolean listedAll = true;

    GroupCensus(Admin admin) throws InterruptedException {
        this.admin = admin;
        Deadline deadline = new Deadline(LIMIT);
        committedAtStart = committed(list(deadline), deadline);
    }

    /** By topic, each group's members that have partitions of it, or 0 for a group that only commits. */
    Map<String, Map<String, Integer>> finish(Consumer<String> gaps) throws InterruptedException {
        Deadline deadline = new Deadline(LIMIT);
        List<GroupListing> groups = list(deadline);
        List<String> shares = ids(groups, group -> !isEmpty(group) && is(GroupType.SHARE, group));
        each(
                ids(groups, group -> !isEmpty(group) && isConsumers(group)),
                some -> admin.describeConsumerGroups(some).describedGroups(),
                deadline,
                (id, group) -> group.members()
                        .forEach(member -> count(id, member.assignment().topicPartitions())));
        each(
                shares,
                some -> admin.describeShareGroups(some).describedGroups(),
                deadline,
                (id, group) -> group.members()
                        .forEach(member -> count(id, member.assignment().topicPartitions())));
        each(
                ids(groups, group -> !isEmpty(group) && is(GroupType.STREAMS, group)),
                some -> admin.describeStreamsGroups(some).describedGroups(),
                deadline,
                (id, group) -> group.subtopologies().stream()
                        .flatMap(part -> Stream.concat(
                                part.sourceTopics().stream(), part.repartitionSourceTopics().keySet().stream()))
                        .forEach(topic ->
                                readersOf(topic).put(id, group.members().size())));
        committed(groups, deadline)
                .forEach((id, topics) -> topics.forEach((topic, sum) -> {
                    if (!sum.equals(committedAtStart.getOrDefault(id, Map.of()).get(topic))) {
                        readersOf(topic).putIfAbsent(id, 0);
                    }
                }));
        report(shares, deadline, gaps);
        return readers;
    }

    private void report(List<String> shares, Deadline deadline, Consumer<String> gaps) throws InterruptedException {
        if (!mayDescribeCluster(deadline)) {
            gaps.accept("This user lacks the ACL Describe on the cluster, so only the groups and topics that it may"
                    + " Describe were seen. If there are others, grant Describe on them, and capture again.");
        }
        if (!refused.isEmpty()) {
            gaps.accept("This user lacks the ACL Describe on the groups " + TopicAdmin.some(refused)
                    + ", or on their topics, so they are missing. Grant it, and capture again.");
        }
        if (!listedAll || !unanswered.isEmpty()) {
            gaps.accept("The brokers did not tell of " + (listedAll ? TopicAdmin.some(unanswered) : "all groups")
                    + ", so groups may be missing. Add them, or capture again.");
        }
        if (!shares.isEmpty()) {
            gaps.accept("The share groups " + TopicAdmin.some(shares)
                    + " are written as consumer groups. To replay them as they are, set groupType: share.");
        }
    }

    private boolean mayDescribeCluster(Deadline deadline) throws InterruptedException {
        try {
            Set<AclOperation> allowed =
                    deadline.await(admin.describeCluster(new DescribeClusterOptions().includeAuthorizedOperations(true))
                            .authorizedOperations());
            return allowed == null || allowed.contains(AclOperation.DESCRIBE);
        } catch (ExecutionException e) {
            return !(e.getCause() instanceof AuthorizationException);
        }
    }

    private void count(String group, Set<TopicPartition> assigned) {
        assigned.stream()
                .map(TopicPartition::topic)
                .distinct()
                .forEach(topic -> readersOf(topic).merge(group, 1, Integer::sum));
    }

    private Map<String, Integer> readersOf(String topic) {
        return readers.computeIfAbsent(topic, none -> new TreeMap<>());
    }

    /** Of the groups without members, the sum of the committed offsets in each topic. */
    private Map<String, Map<String, Long>> committed(List<GroupListing> groups, Deadline deadline)
            throws InterruptedException {
        Map<String, Map<String, Long>> sums = new HashMap<>();
        each(
                ids(
                        groups,
                        group -> isConsumers(group)
                                && (isEmpty(group) || group.groupState().isEmpty())),
                some -> {
                    ListConsumerGroupOffsetsResult result = admin.listConsumerGroupOffsets(some.stream()
                            .collect(Collectors.toMap(id -> id, id -> new ListConsumerGroupOffsetsSpec())));
                    return some.stream().collect(Collectors.toMap(id -> id, result::partitionsToOffsetAndMetadata));
                },
                deadline,
                (id, offsets) ->
                        offsets.forEach((partition, offset) -> sums.computeIfAbsent(id, none -> new HashMap<>())
                                .merge(partition.topic(), offset == null ? 0 : offset.offset(), Long::sum)));
        return sums;
    }

    private List<GroupListing> list(Deadline deadline) throws InterruptedException {
        var result = admin.listGroups(new ListGroupsOptions().timeoutMs(deadline.millisLeft()));
        try {
            listedAll &= deadline.await(result.errors()).isEmpty();
            return List.copyOf(deadline.await(result.valid()));
        } catch (ExecutionException e) {
            listedAll = false;
            return List.of();
        }
    }

    /** Asks only of groups that were listed: a question about any other makes brokers create the offsets topic. */
    private <T> void each(
            List<String> groups,
            Function<List<String>, Map<String, KafkaFuture<T>>> ask,
            Deadline deadline,
            BiConsumer<String, T> take)
            throws InterruptedException {
        for (int from = 0; from < groups.size(); from += GROUPS_PER_REQUEST) {
            List<String> some = groups.subList(from, Math.min(groups.size(), from + GROUPS_PER_REQUEST));
            if (deadline.millisLeft() <= 1) {
                unanswered.addAll(some);
                continue;
            }
            for (Map.Entry<String, KafkaFuture<T>> answer : ask.apply(some).entrySet()) {
                try {
                    take.accept(answer.getKey(), deadline.await(answer.getValue()));
                } catch (ExecutionException e) {
                    if (!(e.getCause() instanceof GroupIdNotFoundException)) {
                        (e.getCause() instanceof AuthorizationException ? refused : unanswered).add(answer.getKey());
                    }
                }
            }
        }
    }

    private static List<String> ids(List<GroupListing> groups, Predicate<GroupListing> chosen) {
        return groups.stream()
                .filter(chosen)
                .map(GroupListing::groupId)
                .distinct()
                .toList();
    }

    private static boolean is(GroupType type, GroupListing group) {
        return group.type().equals(Optional.of(type));
    }

    /** Kafka Connect and others use groups too, with protocols of their own. */
    private static boolean isConsumers(GroupListing group) {
        return group.protocol().isEmpty() || group.protocol().equals("consumer");
    }

    private static boolean isEmpty(GroupListing group) {
        return group.groupState().equals(Optional.of(GroupState.EMPTY));
    }
}
