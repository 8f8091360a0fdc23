package io.openmessaging.benchmark.driver.kafka.watch;

import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.spi.fault.SystemEvent.Kind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.ShareGroupDescription;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;

/** Turns successive descriptions of groups into events. Belongs to one thread at a time. */
final class GroupChanges {
    private static final Set<GroupState> REBALANCING = Set.of(
            GroupState.PREPARING_REBALANCE,
            GroupState.COMPLETING_REBALANCE,
            GroupState.ASSIGNING,
            GroupState.RECONCILING);

    private final Consumer<SystemEvent> events;
    private final Map<String, Group> groups = new HashMap<>();

    /**
     * @param members their ids, which are new each time that a consumer starts
     * @param assignment by instance id where there is one, since a static member takes its old place with no rebalance
     */
    record Group(GroupState state, Set<String> members, Map<String, Set<TopicPartition>> assignment) {
        static Group of(ConsumerGroupDescription group) {
            Map<String, Set<TopicPartition>> assignment = new HashMap<>();
            Set<String> members = new HashSet<>();
            group.members().forEach(member -> {
                members.add(member.consumerId());
                assignment.put(
                        member.groupInstanceId().orElse(member.consumerId()),
                        member.assignment().topicPartitions());
            });
            return new Group(group.groupState(), members, assignment);
        }

        static Group of(ShareGroupDescription group) {
            Map<String, Set<TopicPartition>> assignment = new HashMap<>();
            group.members()
                    .forEach(member -> assignment.put(
                            member.consumerId(), member.assignment().topicPartitions()));
            return new Group(group.groupState(), assignment.keySet(), assignment);
        }

        boolean isRebalancing() {
            return REBALANCING.contains(state);
        }
    }

    GroupChanges(Consumer<SystemEvent> events) {
        this.events = events;
    }

    /** A rebalance is told once, when it is first seen, whether under way or over. */
    void group(String name, Group now) {
        Group before = groups.put(name, now);
        if (before == null) {
            return;
        }
        if (!before.isRebalancing() && (now.isRebalancing() || !now.assignment().equals(before.assignment()))) {
            events.accept(SystemEvent.ofGroup(Kind.GROUP_REBALANCED, name));
        }
        now.members().stream()
                .filter(member -> !before.members().contains(member))
                .forEach(member -> events.accept(SystemEvent.ofGroup(Kind.MEMBER_JOINED, name)));
    }
}
