package io.openmessaging.benchmark.driver.kafka.move;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/** What each new replica has copied, by the growth of its log until it has caught up. */
final class MoveProgress {
    private final Set<ReplicaMove> pending;
    private final Map<ReplicaMove, Long> sizes = new HashMap<>();
    private final Map<ReplicaMove, Long> originals = new HashMap<>();
    private long copied;

    MoveProgress(List<ReplicaMove> moves) {
        pending = new LinkedHashSet<>(moves);
    }

    /** The logs must have been read after the list of what is still moving, so that a finished replica is whole. */
    void update(Set<TopicPartition> moving, Map<Integer, Map<TopicPartition, Long>> logs) {
        for (ReplicaMove move : List.copyOf(pending)) {
            Function<Integer, Long> sizeOn =
                    broker -> logs.getOrDefault(broker, Map.of()).getOrDefault(move.partition(), 0L);
            originals.put(move, Collections.max(move.from().stream().map(sizeOn).toList()));
            if (logs.containsKey(move.gainer())) {
                long size = sizeOn.apply(move.gainer());
                // Retention may shrink a log, which takes nothing from what was copied.
                copied += Math.max(0, size - sizes.getOrDefault(move, 0L));
                sizes.put(move, size);
                if (!moving.contains(move.partition())) {
                    pending.remove(move);
                }
            }
        }
    }

    List<ReplicaMove> pending() {
        return List.copyOf(pending);
    }

    Set<Integer> brokers() {
        return pending.stream()
                .flatMap(move -> Stream.concat(move.from().stream(), move.to().stream()))
                .collect(Collectors.toSet());
    }

    long bytes() {
        return copied;
    }

    Map<Integer, Long> remaining() {
        return pending.stream()
                .collect(Collectors.groupingBy(
                        ReplicaMove::gainer,
                        Collectors.summingLong(
                                move -> Math.max(0, originals.getOrDefault(move, 0L) - sizes.getOrDefault(move, 0L)))));
    }
}
