package io.openmessaging.benchmark.driver.kafka.watch;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.spi.fault.SystemEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class ChangesTest {
    private static final TopicPartition FIRST = new TopicPartition("t", 0);
    private static final TopicPartition SECOND = new TopicPartition("t", 1);

    private final List<SystemEvent> events = new ArrayList<>();
    private final ClusterChanges cluster = new ClusterChanges(events::add);
    private final GroupChanges groups = new GroupChanges(events::add);

    private List<String> told() {
        List<String> told = events.stream()
                .map(event -> event.kind() + (event.server() == null ? "" : " " + event.server()))
                .toList();
        events.clear();
        return told;
    }

    private List<String> see(int leader, int epoch, Set<Integer> replicas, Integer... inSync) {
        cluster.partition(FIRST, new PartitionState(leader, epoch, replicas, Set.of(inSync)));
        return told();
    }

    private List<String> serving(Integer... brokers) {
        cluster.brokers(Set.of(brokers), id -> "");
        return told();
    }

    @Test
    void aCrashIsToldStepByStepAndAnOldAnswerIsNot() {
        serving(1, 2);
        assertThat(see(1, 0, Set.of(1, 2), 1, 2)).isEmpty();
        assertThat(cluster.replicated()).isTrue();

        assertThat(serving(2)).containsExactly("SERVER_LEFT broker 1");
        assertThat(cluster.replicated())
                .as("while the dead broker is still listed as in sync")
                .isFalse();
        assertThat(see(2, 1, Set.of(1, 2), 2)).containsExactly("LEADER_MOVED broker 2", "REPLICA_FELL_BEHIND broker 1");
        assertThat(see(1, 0, Set.of(1, 2), 1, 2)).isEmpty();
        assertThat(serving()).containsExactly("SERVER_LEFT broker 2", "SYSTEM_SILENT");
        assertThat(serving(1, 2))
                .containsExactly("SYSTEM_ANSWERED", "SERVER_JOINED broker 1", "SERVER_JOINED broker 2");
        assertThat(cluster.replicated()).isFalse();
        assertThat(see(2, 1, Set.of(1, 2), 1, 2)).containsExactly("REPLICA_CAUGHT_UP broker 1");
        assertThat(cluster.replicated()).isTrue();
    }

    @Test
    void aMoveIsToldWhenItEndsAndACancelledOneNever() {
        see(1, 0, Set.of(1, 2), 1, 2);

        assertThat(see(1, 0, Set.of(1, 2, 3), 1, 2)).isEmpty();
        assertThat(see(1, 0, Set.of(1, 2), 1, 2)).isEmpty();
        assertThat(see(1, 0, Set.of(1, 2, 3), 1, 2)).isEmpty();
        assertThat(see(1, 1, Set.of(1, 3), 1, 3)).containsExactly("REPLICAS_MOVED broker 3");
    }

    private List<String> group(GroupState state, String member, String instance, TopicPartition... owned) {
        groups.group("g", new GroupChanges.Group(state, Set.of(member), Map.of(instance, Set.of(owned))));
        return told();
    }

    @Test
    void aRebalanceIsToldOnceAndAStaticMemberCausesNone() {
        assertThat(group(GroupState.STABLE, "a", "one", FIRST)).isEmpty();
        assertThat(group(GroupState.STABLE, "b", "one", FIRST)).containsExactly("MEMBER_JOINED");
        assertThat(group(GroupState.PREPARING_REBALANCE, "b", "one")).containsExactly("GROUP_REBALANCED");
        assertThat(group(GroupState.STABLE, "b", "one", SECOND)).isEmpty();
        assertThat(group(GroupState.STABLE, "b", "one", FIRST)).containsExactly("GROUP_REBALANCED");
    }

    @Test
    void aSlowReplyOrADroppedConnectionIsNoOutageButSilenceAndRefusalAre() {
        BrokerLink link = new BrokerLink();
        link.answered("");
        link.isDue(0, 250);
        link.judge(1_500, false);
        link.judge(1_600, true);
        assertThat(link.answers()).isTrue();

        link.answered("");
        link.judge(3_000, true);
        link.judge(3_500, true);
        assertThat(link.answers()).isFalse();

        link.answered("");
        link.isDue(4_000, 250);
        link.judge(6_000, false);
        assertThat(link.answers()).isFalse();
    }
}
