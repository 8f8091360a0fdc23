package io.openmessaging.benchmark.driver.kafka.client;

import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import java.util.Map;

/** Whether the buffers of one worker's clients fit its heap. */
public final class HeapCheck {
    private static final String NAME = "heap";
    private static final long MIB = 1 << 20;
    /** A client's metrics, network buffers and thread, and its metadata for each partition. */
    private static final long PER_CLIENT = 128 << 10;

    private static final long PER_PARTITION = 600;
    /** Seven buffers of 1 MiB fit one of G1's regions of 8 MiB. */
    private static final double PACKING = 8.0 / 7;
    /** The rest is for the collector to work in. */
    private static final double USABLE = 0.75;

    private final Map<String, String> producer;
    private final Map<String, String> consumer;
    private final Demand demand;

    private HeapCheck(KafkaDriverFile file, Demand demand) {
        producer = file.merged(KafkaDriverFile.PRODUCER);
        consumer = file.merged(KafkaDriverFile.CONSUMER);
        this.demand = demand;
    }

    /** Takes the worker's own share of the clients. */
    public static Check of(KafkaDriverFile file, Demand demand, long heapBytes) {
        HeapCheck check = new HeapCheck(file, demand);
        // Even a producer that never waits has one batch open while another is in flight.
        double least =
                check.clients() + PACKING * Math.min(check.batchesInAStall(), 2.0 * demand.producers() * check.batch());
        double peak = check.clients() + PACKING * check.batchesInAStall() + check.fetchesInADrain();
        String clients = demand.producers() + " producers and " + demand.consumers() + " consumers";
        String heap = "this worker's heap of " + heapBytes / MIB + " MiB";
        if (peak <= USABLE * heapBytes) {
            return Check.pass(NAME, clients + " need up to about " + mebibytes(peak) + " of " + heap);
        }
        String fix = "; start it with HEAP_OPTS=-Xmx" + (long) Math.ceil(peak / USABLE / (1L << 30))
                + "g, add workers, or lower "
                + (check.batchesInAStall() >= check.fetchesInADrain() ? "batch.size" : "fetch.max.bytes");
        return least > USABLE * heapBytes
                ? Check.fail(NAME, clients + " need at least " + mebibytes(least) + ", too much for " + heap + fix)
                : Check.warn(
                        NAME,
                        clients + " can need " + mebibytes(peak)
                                + " once the brokers or the consumers fall behind, too much for " + heap + fix);
    }

    private double clients() {
        return ((double) demand.producers() + demand.consumers())
                * (PER_CLIENT + PER_PARTITION * demand.partitionsPerTopic());
    }

    /** A batch takes all of batch.size, however little it holds, unless the producer is told to grow it in chunks. */
    private long batch() {
        long size = number(producer, "batch.size", 16_384);
        boolean chunks = "incremental".equalsIgnoreCase(producer.get("buffer.memory.allocation.strategy"));
        return Math.max(chunks ? Math.min(size, 16_384) : size, demand.messageSize());
    }

    /** Each request in flight holds a batch of each partition in use, one more is open, and the pool keeps them all. */
    private double batchesInAStall() {
        double batches = (number(producer, "max.in.flight.requests.per.connection", 5) + 1.0)
                * (demand.keyed() ? Math.max(1, demand.partitionsPerTopic()) : 1);
        return demand.producers() * Math.min(batches * batch(), (double) number(producer, "buffer.memory", 32 * MIB));
    }

    private double fetchesInADrain() {
        double each = Math.min(
                (double) number(consumer, "fetch.max.bytes", 50 * MIB),
                (double) number(consumer, "max.partition.fetch.bytes", MIB) * Math.max(1, demand.partitionsPerTopic()));
        return Math.min(demand.consumers() * each, (double) demand.backlogBytes());
    }

    private static long number(Map<String, String> properties, String name, long fallback) {
        return KafkaDriverFile.number(properties.get(name)).orElse(fallback);
    }

    private static String mebibytes(double bytes) {
        return (long) Math.ceil(bytes / MIB) + " MiB";
    }
}
