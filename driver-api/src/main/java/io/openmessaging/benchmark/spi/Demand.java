package io.openmessaging.benchmark.spi;

import io.openmessaging.benchmark.spi.operation.OperationType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a run will ask of the system, for checks that come before it. Counts are totals over all workers, except that
 * {@link Preflight} is given the producers and consumers of the worker that it runs on.
 *
 * @param topics those to create; 0 when the run uses existing ones
 * @param messageSize the largest payload, with its headers and a key of a stated size, in bytes
 * @param variedPayloads they have several sizes, or the user gave several to be sent in turn
 * @param payloadBytes what will be written, before replication; 0 when that cannot be known beforehand
 * @param keyed messages have keys, so each producer writes to all its partitions at once
 * @param backlogBytes what will be waiting for the consumers when they are let go, summed over subscriptions
 * @param stalledMessages the most that one producer is given while the system stalls
 * @param partitionsPerConsumer the most that one consumer reads
 * @param named the topics that the workload names; none when the run makes up its own
 * @param operations the whole resolved workload when it is one of operations, whose driver knows its keys; else empty
 * @param processingMs the mean time for which a message holds a consumer, in the slowest group
 */
public record Demand(
        int topics,
        int partitionsPerTopic,
        int producers,
        int consumers,
        int messageSize,
        boolean variedPayloads,
        long payloadBytes,
        boolean keyed,
        long backlogBytes,
        long stalledMessages,
        int partitionsPerConsumer,
        Named named,
        Settings operations,
        double processingMs) {
    /** Of consumers that do no work. */
    public Demand(
            int topics,
            int partitionsPerTopic,
            int producers,
            int consumers,
            int messageSize,
            boolean variedPayloads,
            long payloadBytes,
            boolean keyed,
            long backlogBytes,
            long stalledMessages,
            int partitionsPerConsumer,
            Named named,
            Settings operations) {
        this(
                topics,
                partitionsPerTopic,
                producers,
                consumers,
                messageSize,
                variedPayloads,
                payloadBytes,
                keyed,
                backlogBytes,
                stalledMessages,
                partitionsPerConsumer,
                named,
                operations,
                0);
    }

    /** The topics that producers write to, and those that consumers read. */
    public record Named(List<String> written, List<String> read) {
        public static final Named NONE = new Named(List.of(), List.of());

        public List<String> all() {
            return Stream.concat(written.stream(), read.stream()).distinct().toList();
        }
    }

    /** The least that any run asks, for checks made without a workload. */
    public static final Demand MINIMAL = new Demand(1, 1, 1, 1, 100, 100);

    /** Of a workload of messages. */
    public Demand(
            int topics, int partitionsPerTopic, int producers, int consumers, int messageSize, long payloadBytes) {
        this(
                topics,
                partitionsPerTopic,
                producers,
                consumers,
                messageSize,
                false,
                payloadBytes,
                false,
                0,
                Long.MAX_VALUE,
                partitionsPerTopic,
                Named.NONE,
                Settings.EMPTY);
    }

    public static Demand ofOperations(Settings workload) {
        return new Demand(0, 0, 0, 0, 0, false, 0, false, 0, 0, 0, Named.NONE, workload);
    }

    /** The name of an {@link OperationType}; empty for messages. */
    public Optional<String> operation() {
        return operations.text("operation");
    }

    /** Of two loads of messages side by side. Where they differ, it has the mean or the larger. */
    public Demand plus(Demand other) {
        int allTopics = topics + other.topics;
        double partitions = (double) topics * partitionsPerTopic + (double) other.topics * other.partitionsPerTopic;
        return new Demand(
                allTopics,
                Math.max(1, (int) Math.round(partitions / Math.max(1, allTopics))),
                producers + other.producers,
                consumers + other.consumers,
                Math.max(messageSize, other.messageSize),
                variedPayloads || other.variedPayloads,
                payloadBytes + other.payloadBytes,
                keyed || other.keyed,
                backlogBytes + other.backlogBytes,
                Math.max(stalledMessages, other.stalledMessages),
                Math.max(partitionsPerConsumer, other.partitionsPerConsumer),
                new Named(
                        Stream.concat(named.written.stream(), other.named.written.stream())
                                .toList(),
                        Stream.concat(named.read.stream(), other.named.read.stream())
                                .toList()),
                operations);
    }

    /** The same run, as seen by a worker with this many of its clients. */
    public Demand forWorker(int ownProducers, int ownConsumers) {
        long ownBacklog = consumers == 0 ? 0 : backlogBytes / consumers * ownConsumers;
        return new Demand(
                topics,
                partitionsPerTopic,
                ownProducers,
                ownConsumers,
                messageSize,
                variedPayloads,
                payloadBytes,
                keyed,
                ownBacklog,
                stalledMessages,
                partitionsPerConsumer,
                named,
                operations,
                processingMs);
    }
}
