package io.openmessaging.benchmark.driver.kafka.move;

import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Timeouts;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeLogDirsOptions;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;

/** The admin calls of a move. Each is bounded, and fails with what it was for. */
record MoveCalls(Admin admin) {
    private static final Duration LIMIT = Timeouts.scaled(Duration.ofSeconds(30));
    private static final Duration SIZES_LIMIT = Timeouts.scaled(Duration.ofSeconds(2));

    static <T> T answer(String purpose, Supplier<Future<T>> call) throws InterruptedException {
        try {
            return new Deadline(LIMIT).retrying(call, RetriableException.class::isInstance);
        } catch (ExecutionException e) {
            throw new BenchmarkException(
                    "cannot " + purpose + ": " + BenchmarkException.describe(e)
                            + (KafkaClients.isRefusal(e)
                                    ? "; a move needs Alter and Describe on the cluster, and a throttle AlterConfigs and DescribeConfigs on it and on the topics"
                                    : ""),
                    e);
        }
    }

    Collection<Node> brokers() throws InterruptedException {
        return answer("list the brokers", () -> admin.describeCluster().nodes());
    }

    /** In the order of the topics' names, and then of their numbers. */
    Map<TopicPartition, List<Integer>> replicas(Collection<String> topics) throws InterruptedException {
        Map<TopicPartition, List<Integer>> found = new LinkedHashMap<>();
        new TreeMap<>(answer(
                        "describe the topics",
                        () -> admin.describeTopics(topics).allTopicNames()))
                .forEach((topic, description) -> description
                        .partitions()
                        .forEach(one -> found.put(
                                new TopicPartition(topic, one.partition()),
                                one.replicas().stream().map(Node::id).toList())));
        return found;
    }

    /** Whoever's they are. */
    Set<TopicPartition> moving() throws InterruptedException {
        return answer(
                        "list the moves under way",
                        () -> admin.listPartitionReassignments().reassignments())
                .keySet();
    }

    void start(List<ReplicaMove> moves) throws InterruptedException {
        Map<TopicPartition, Optional<NewPartitionReassignment>> targets = new HashMap<>();
        moves.forEach(move -> targets.put(move.partition(), Optional.of(new NewPartitionReassignment(move.to()))));
        answer(
                "move the replicas",
                () -> admin.alterPartitionReassignments(targets).all());
    }

    /** Those that are over are passed over. */
    void cancel(List<ReplicaMove> moves) throws InterruptedException {
        Map<TopicPartition, Optional<NewPartitionReassignment>> none = new HashMap<>();
        moves.forEach(move -> none.put(move.partition(), Optional.empty()));
        new Deadline(LIMIT).failures(admin.alterPartitionReassignments(none).values());
    }

    /** Kafka would do this by itself, minutes later. */
    void electPreferredLeaders(List<ReplicaMove> moves) throws InterruptedException {
        Set<TopicPartition> partitions =
                moves.stream().map(ReplicaMove::partition).collect(Collectors.toSet());
        answer(
                "move the leaders",
                () -> admin.electLeaders(ElectionType.PREFERRED, partitions).partitions());
    }

    /** The bytes of each log on each of these brokers that answers. */
    Map<Integer, Map<TopicPartition, Long>> logSizes(Set<Integer> brokers) throws InterruptedException {
        Deadline deadline = new Deadline(SIZES_LIMIT);
        Map<Integer, Map<TopicPartition, Long>> sizes = new HashMap<>();
        for (var asked : admin.describeLogDirs(brokers, new DescribeLogDirsOptions().timeoutMs(deadline.millisLeft()))
                .descriptions()
                .entrySet()) {
            try {
                Map<TopicPartition, Long> logs = new HashMap<>();
                deadline.await(asked.getValue())
                        .values()
                        .forEach(folder -> folder.replicaInfos()
                                .forEach((partition, log) -> logs.merge(partition, log.size(), Math::max)));
                sizes.put(asked.getKey(), logs);
            } catch (ExecutionException e) {
                if (KafkaClients.isRefusal(e)) {
                    throw BenchmarkException.because(
                            "cannot read the sizes of the logs, which needs Describe on the cluster", e);
                }
            }
        }
        return sizes;
    }
}
