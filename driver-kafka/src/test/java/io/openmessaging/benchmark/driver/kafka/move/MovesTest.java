package io.openmessaging.benchmark.driver.kafka.move;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.spi.fault.Proof;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class MovesTest {
    private static final long MIB = 1 << 20;

    private static Map<TopicPartition, List<Integer>> spread(int partitions, int replicas, int brokers) {
        Map<TopicPartition, List<Integer>> all = new LinkedHashMap<>();
        IntStream.range(0, partitions)
                .forEach(index -> all.put(
                        new TopicPartition("t", index),
                        IntStream.range(index, index + replicas)
                                .mapToObj(place -> place % brokers)
                                .toList()));
        return all;
    }

    private static List<Node> brokers(int count, int racks) {
        return IntStream.range(0, count)
                .mapToObj(id -> new Node(id, "host", 1, "rack" + id % racks))
                .toList();
    }

    @Property(tries = 100, seed = "1")
    void aNewBrokerGetsItsShareOfReplicasAndLeaders(
            @ForAll @IntRange(min = 8, max = 60) int partitions,
            @ForAll @IntRange(min = 1, max = 3) int replicas,
            @ForAll @IntRange(min = 3, max = 6) int old) {
        List<ReplicaMove> moves = new MovePlan(spread(partitions, replicas, old), brokers(old + 1, 1)).onto(old);

        assertThat(moves).hasSize(partitions * replicas / (old + 1));
        assertThat(moves).extracting(ReplicaMove::partition).doesNotHaveDuplicates();
        assertThat(moves)
                .allSatisfy(move -> assertThat(move.to())
                        .hasSize(replicas)
                        .doesNotHaveDuplicates()
                        .contains(old));
        long led = moves.stream().filter(move -> move.to().get(0) == old).count();
        assertThat(led - partitions / (old + 1)).isBetween(0L, 1L);
    }

    @Test
    void everyPartitionMovesOneReplicaWithinItsRackIfABrokerIsFree() {
        List<ReplicaMove> moves = new MovePlan(spread(12, 3, 6), brokers(6, 3)).everyPartition();

        assertThat(moves).hasSize(12).allSatisfy(move -> {
            assertThat(move.to().stream().filter(move.from()::contains)).hasSize(2);
            assertThat(move.to().stream().map(id -> id % 3)).doesNotHaveDuplicates();
        });
        assertThat(new MovePlan(spread(12, 3, 3), brokers(3, 1)).everyPartition())
                .isEmpty();
    }

    @Test
    void aReplicaThatStayedFailsTheProof() {
        Map<TopicPartition, List<Integer>> placed = spread(2, 1, 2);
        List<ReplicaMove> moves = new MovePlan(placed, brokers(2, 1)).everyPartition();
        placed.put(moves.get(0).partition(), moves.get(0).to());

        assertThat(Reassign.proof(moves, placed))
                .isEqualTo(Proof.noEffect("1 of 2 replicas are not where they were sent"));
    }

    @Test
    void aReplicaCountsUntilItHasCaughtUpAndRetentionTakesNothingBack() {
        TopicPartition partition = new TopicPartition("t", 0);
        MoveProgress progress = new MoveProgress(List.of(new ReplicaMove(partition, List.of(1), List.of(2))));

        progress.update(Set.of(partition), Map.of(1, Map.of(partition, 100L), 2, Map.of(partition, 60L)));
        assertThat(progress.remaining()).containsEntry(2, 40L);
        progress.update(Set.of(partition), Map.of(2, Map.of(partition, 10L)));
        progress.update(Set.of(), Map.of());
        progress.update(Set.of(), Map.of(2, Map.of(partition, 50L)));
        progress.update(Set.of(), Map.of(2, Map.of(partition, 500L)));

        assertThat(progress.bytes()).isEqualTo(100);
    }

    @Test
    void theReceiversShareTheThrottleByWhatEachHasToCopy() {
        assertThat(MoveThrottle.shares(4 * MIB, Map.of(1, 300 * MIB - 1, 2, 100 * MIB - 1)))
                .isEqualTo(Map.of(1, 3 * MIB, 2, MIB));
        assertThat(MoveThrottle.shares(4 * MIB, Map.of(1, 0L, 2, 0L))).isEqualTo(Map.of(1, 2 * MIB, 2, 2 * MIB));
    }
}
