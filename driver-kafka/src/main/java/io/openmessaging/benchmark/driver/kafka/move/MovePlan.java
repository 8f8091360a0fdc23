package io.openmessaging.benchmark.driver.kafka.move;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;

/** Chooses which replicas go where. It evens out their number, and keeps a partition on as many racks where it can. */
final class MovePlan {
    private final Map<TopicPartition, List<Integer>> replicas;
    private final Map<Integer, String> racks = new TreeMap<>();
    private final Map<Integer, Integer> load = new HashMap<>();

    MovePlan(Map<TopicPartition, List<Integer>> replicas, Collection<Node> brokers) {
        this.replicas = replicas;
        brokers.forEach(broker -> racks.put(broker.id(), Objects.requireNonNullElse(broker.rack(), "")));
        replicas.values().forEach(holders -> holders.forEach(broker -> load.merge(broker, 1, Integer::sum)));
    }

    /** One replica of each partition. Leaders and followers take turns. */
    List<ReplicaMove> everyPartition() {
        List<ReplicaMove> moves = new ArrayList<>();
        replicas.forEach((partition, from) -> {
            int loser = from.get(moves.size() % from.size());
            racks.keySet().stream()
                    .filter(broker -> !from.contains(broker))
                    .max(Comparator.comparingLong((Integer broker) -> racksOf(swapped(from, loser, broker)))
                            .thenComparingInt(broker -> -loadOf(broker)))
                    .ifPresent(gainer -> {
                        count(loser, gainer);
                        moves.add(new ReplicaMove(partition, from, swapped(from, loser, gainer)));
                    });
        });
        return moves;
    }

    /** As many replicas as give this broker its share of them, and of the leaders. */
    List<ReplicaMove> onto(int gainer) {
        List<Map.Entry<TopicPartition, List<Integer>>> elsewhere = replicas.entrySet().stream()
                .filter(partition -> !partition.getValue().contains(gainer))
                .toList();
        int all = replicas.values().stream().mapToInt(List::size).sum();
        int share = Math.min(elsewhere.size(), Math.max(1, all / racks.size()) - loadOf(gainer));
        List<ReplicaMove> moves = new ArrayList<>();
        for (int i = 0; i < share; i++) {
            // Evenly spaced, so that each topic gives its part.
            var partition = elsewhere.get((int) ((long) i * elsewhere.size() / share));
            List<Integer> from = partition.getValue();
            boolean leads = i % from.size() == 0;
            int loser = Collections.max(
                    from,
                    Comparator.comparingLong((Integer broker) -> racksOf(swapped(from, broker, gainer)))
                            .thenComparingInt(this::loadOf)
                            .thenComparing(broker -> broker.equals(from.get(0)) == leads));
            count(loser, gainer);
            List<Integer> to = new ArrayList<>(from);
            to.remove(Integer.valueOf(loser));
            to.add(leads ? 0 : to.size(), gainer);
            moves.add(new ReplicaMove(partition.getKey(), from, to));
        }
        return moves;
    }

    private static List<Integer> swapped(List<Integer> holders, int loser, int gainer) {
        return holders.stream().map(broker -> broker == loser ? gainer : broker).toList();
    }

    private long racksOf(List<Integer> holders) {
        return holders.stream()
                .map(broker -> racks.getOrDefault(broker, ""))
                .distinct()
                .count();
    }

    private int loadOf(int broker) {
        return load.getOrDefault(broker, 0);
    }

    private void count(int loser, int gainer) {
        load.merge(loser, -1, Integer::sum);
        load.merge(gainer, 1, Integer::sum);
    }
}
