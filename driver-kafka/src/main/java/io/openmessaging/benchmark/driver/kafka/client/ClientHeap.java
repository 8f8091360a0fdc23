package io.openmessaging.benchmark.driver.kafka.client;

import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.spi.Demand;
import java.util.Map;

/** The most heap that one worker's Kafka clients hold. */
final class ClientHeap {
    private static final long MIB = 1 << 20;
    /** A client's metrics, network buffers and thread, and its metadata for each partition. */
    private static final double PER_CLIENT = 128 << 10;

    private static final double PER_PARTITION = 600;
    /** The futures and callbacks of a message that waits in a batch. */
    private static final double PER_MESSAGE = 160;
    /** What a record takes in its batch beside its value, with a key and a stamp's header. */
    private static final int FRAMING = 56;
    /** Seven buffers of 1 MiB fit one of G1's regions of 8 MiB. */
    private static final double PACKING = 8.0 / 7;

    private final Map<String, String> producer;
    private final Map<String, String> consumer;
    private final Demand demand;

    ClientHeap(KafkaDriverFile file, Demand demand) {
        producer = file.merged(KafkaDriverFile.PRODUCER);
        consumer = file.merged(KafkaDriverFile.CONSUMER);
        this.demand = demand;
    }

    /** A stalled producer takes messages until its buffer.memory is full, and its pool then keeps the batches. */
    long bytes() {
        double messages = (double) demand.stalledMessages();
        double perBatch = Math.floor(batch() / (demand.messageSize() + FRAMING));
        double room = Math.max(1, number(producer, "buffer.memory", 32 * MIB) / batch());
        // Each request in flight holds a batch of each partition in use, however empty, and one more is open.
        double partFilled = (number(producer, "max.in.flight.requests.per.connection", 5) + 1)
                * (demand.keyed() ? Math.max(1, demand.partitionsPerTopic()) : 1);
        double batches = Math.min(Math.min(room, messages), partFilled + Math.floor(messages / perBatch));
        double eachProducer = PACKING * batches * batch() + PER_MESSAGE * Math.min(messages, batches * perBatch);
        double clients = ((double) demand.producers() + demand.consumers())
                * (PER_CLIENT + PER_PARTITION * demand.partitionsPerTopic());
        return (long) (clients + demand.producers() * eachProducer + fetches(messages >= room * perBatch));
    }

    /** A batch takes all of batch.size, however little it holds, unless the producer is told to grow it in chunks. */
    private double batch() {
        double size = number(producer, "batch.size", 16_384);
        boolean chunks = "incremental".equalsIgnoreCase(producer.get("buffer.memory.allocation.strategy"));
        return Math.max(chunks ? Math.min(size, 16_384) : size, demand.messageSize() + FRAMING);
    }

    /** Consumers get whole fetches from a backlog, or from producers that are fast enough to fill their buffers. */
    private double fetches(boolean outrun) {
        double whole = demand.consumers()
                * Math.min(
                        number(consumer, "fetch.max.bytes", 50 * MIB),
                        number(consumer, "max.partition.fetch.bytes", MIB) * demand.partitionsPerConsumer());
        return outrun ? whole : Math.min(whole, (double) demand.backlogBytes());
    }

    private static double number(Map<String, String> properties, String name, long fallback) {
        return KafkaDriverFile.number(properties.get(name)).orElse(fallback).doubleValue();
    }
}
