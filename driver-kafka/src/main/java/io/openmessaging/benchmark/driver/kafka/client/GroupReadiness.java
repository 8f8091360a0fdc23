package io.openmessaging.benchmark.driver.kafka.client;

import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkConsumer;
import io.openmessaging.benchmark.driver.kafka.TopicAdmin;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Subscription;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.DescribeConsumerGroupsOptions;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/** Waits until consumer groups are complete, and this worker's members will miss nothing that is sent. */
final class GroupReadiness {
    private final Admin admin;
    private final TopicAdmin topics;
    private final Map<String, List<KafkaBenchmarkConsumer>> local;

    GroupReadiness(Admin admin, TopicAdmin topics, Map<String, List<KafkaBenchmarkConsumer>> local) {
        this.local = local;
        this.admin = admin;
        this.topics = topics;
    }

    void await(List<Subscription> subscriptions, Duration limit) throws InterruptedException {
        Deadline deadline = new Deadline(limit);
        Map<String, Long> partitions =
                topics
                        .partitions(
                                subscriptions.stream()
                                        .map(Subscription::topic)
                                        .distinct()
                                        .toList(),
                                deadline)
                        .stream()
                        .collect(Collectors.groupingBy(TopicPartition::topic, Collectors.counting()));
        Map<Subscription, String> waiting = new LinkedHashMap<>();
        subscriptions.stream()
                .filter(group -> group.consumers() > 0)
                .forEach(group -> waiting.put(group, "no answer from its coordinator"));
        while (!waiting.isEmpty()) {
            look(waiting, partitions, deadline);
            if (!waiting.isEmpty() && !deadline.pauseForRetry()) {
                throw new BenchmarkException("Consumers were not ready within " + Quantities.format(limit) + ": "
                        + TopicAdmin.some(waiting.entrySet().stream()
                                .map(group -> group.getKey().name() + " (" + group.getValue()
                                        + lastError(group.getKey()) + ")")
                                .toList()));
            }
        }
    }

    /** Removes the groups that are ready, and notes what each other one lacks. */
    private void look(Map<Subscription, String> waiting, Map<String, Long> partitions, Deadline deadline)
            throws InterruptedException {
        Map<String, KafkaFuture<ConsumerGroupDescription>> described = admin.describeConsumerGroups(
                        waiting.keySet().stream()
                                .map(Subscription::name)
                                .distinct()
                                .toList(),
                        new DescribeConsumerGroupsOptions().timeoutMs(deadline.millisLeft()))
                .describedGroups();
        for (Subscription group : List.copyOf(waiting.keySet())) {
            long expected = partitions.getOrDefault(group.topic(), 0L);
            Optional<String> lack;
            try {
                lack = lack(group, expected, deadline.await(Objects.requireNonNull(described.get(group.name()))));
            } catch (ExecutionException e) {
                if (e.getCause() instanceof AuthorizationException
                        || e.getCause() instanceof UnsupportedVersionException) {
                    lack = localLack(group, expected, memberships(group));
                } else if (e.getCause() instanceof org.apache.kafka.common.errors.TimeoutException) {
                    continue; // What the last answer lacked says more than the end of the time does.
                } else {
                    lack = Optional.of(BenchmarkException.describe(e));
                }
            }
            lack.ifPresentOrElse(what -> waiting.put(group, what), () -> waiting.remove(group));
        }
    }

    private Optional<String> lack(Subscription group, long partitions, ConsumerGroupDescription description) {
        Set<Membership> members = description.members().stream()
                .map(member ->
                        new Membership(member.consumerId(), member.assignment().topicPartitions()))
                .collect(Collectors.toSet());
        if (members.size() < group.consumers()) {
            return Optional.of(members.size() + " of " + group.consumers() + " consumers have joined");
        }
        if (description.groupState() != GroupState.STABLE) {
            return Optional.of("the group is in state " + description.groupState());
        }
        boolean positioned = memberships(group).stream()
                .allMatch(own -> own.filter(members::contains).isPresent());
        return positioned ? unassigned(members, partitions) : Optional.of("a consumer has yet to find its offsets");
    }

    /** Where the group cannot be described, all that is known is what this worker's consumers say. */
    static Optional<String> localLack(Subscription group, long partitions, List<Optional<Membership>> own) {
        List<Membership> members = own.stream().flatMap(Optional::stream).toList();
        if (members.size() < own.size()) {
            return Optional.of(members.size() + " of this worker's " + own.size() + " consumers have their offsets");
        }
        return own.size() < group.consumers() ? Optional.empty() : unassigned(members, partitions);
    }

    private static Optional<String> unassigned(Collection<Membership> members, long partitions) {
        long assigned = members.stream()
                .flatMap(member -> member.partitions().stream())
                .distinct()
                .count();
        return assigned >= partitions
                ? Optional.empty()
                : Optional.of(assigned + " of " + partitions + " partitions are assigned");
    }

    private List<Optional<Membership>> memberships(Subscription group) {
        return local.getOrDefault(group.name(), List.of()).stream()
                .map(KafkaBenchmarkConsumer::membership)
                .toList();
    }

    private String lastError(Subscription group) {
        return local.getOrDefault(group.name(), List.of()).stream()
                .flatMap(consumer -> consumer.lastError().stream())
                .findFirst()
                .map(cause -> "; " + cause)
                .orElse("");
    }
}
