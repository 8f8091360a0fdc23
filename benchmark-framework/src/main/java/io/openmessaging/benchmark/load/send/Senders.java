package io.openmessaging.benchmark.load.send;

import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.load.PartitionLog;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.load.SendSettings;
import io.openmessaging.benchmark.load.payload.MessageKeys;
import io.openmessaging.benchmark.load.payload.Payloads;
import io.openmessaging.benchmark.load.payload.Rewriting;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Receipt;
import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.spi.CopiesPayload;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** A worker's sending side: its producers, dealt to at most one thread per core. */
public final class Senders {
    /** What a message in flight holds beside its payload: futures, callbacks and the driver's bookkeeping. */
    private static final int OVERHEAD_BYTES = 256;

    private final List<Sender> senders = new ArrayList<>();
    private final List<ProducerHandle> handles = new ArrayList<>();
    private final long[] cpuNanos;

    /** The workload asks for one message in flight on each thread, so a driver that waits holds nothing back. */
    private final boolean oneAtATime;

    /** The producers are by id, in ascending order. */
    public Senders(
            SortedMap<Integer, BenchmarkProducer> producers, SendSettings traffic, Rewriting rewriting, RunTime time) {
        int threads = Math.min(producers.size(), Runtime.getRuntime().availableProcessors());
        cpuNanos = new long[threads];

        oneAtATime = traffic.maxInFlight() == 1 && threads == producers.size();
        if (threads == 0) {
            return;
        }
        Payloads payloads = new Payloads(traffic, rewriting);
        MessageKeys keys = new MessageKeys(traffic);
        List<Map.Entry<Integer, BenchmarkProducer>> all = List.copyOf(producers.entrySet());
        BatchProducer.Content content = content(producers.values(), payloads, keys, rewriting);
        for (int thread = 0; thread < threads; thread++) {
            SendRecorder recorder = new SendRecorder();
            long seed = traffic.seed() + 1 + all.get(thread).getKey();
            IntSupplier keyIndexes = keys.indexes(~seed);
            Payloads.Source source = payloads.new Source(seed, threads == 1);
            List<ProducerHandle> outlets = new ArrayList<>();
            List<BatchProducerHandle> batchOutlets = new ArrayList<>();
            for (int i = thread; i < all.size(); i += threads) {
                BenchmarkProducer producer = all.get(i).getValue();
                long window = content != null
                        ? batchWindow(traffic)
                        : window(
                                traffic,
                                producer instanceof CopiesPayload ? 0 : payloads.largest(),
                                all.size() * time.streams());
                ProducerHandle outlet = new ProducerHandle(all.get(i).getKey(), producer, window, recorder, time);
                outlets.add(outlet);
                handles.add(outlet);
                if (content != null && producer instanceof BatchProducer batches) {
                    batchOutlets.add(new BatchProducerHandle(
                            outlet, batches, batches.prepare(content), payloads, source, keyIndexes, recorder, time));
                }
            }
            senders.add(new Sender(outlets, batchOutlets, traffic, source, keys.source(~seed), recorder, time));
        }
    }

    /** Null where messages go one by one. */
    private static BatchProducer.@Nullable Content content(
            Collection<BenchmarkProducer> producers, Payloads payloads, MessageKeys keys, Rewriting rewriting) {
        // A batch takes its stamps at the start of each payload, where they would not be safe from rewriting.
        if (rewriting.altered() || !producers.stream().allMatch(BatchProducer.class::isInstance)) {
            return null;
        }
        if (payloads.varied() && producers.stream().allMatch(each -> ((BatchProducer) each).takesVariedMessages())) {
            return new BatchProducer.Content(List.of(), keys.all(), payloads.meanBytes());
        }
        return payloads.needsHeaders() ? null : new BatchProducer.Content(payloads.forBatches(), keys.all());
    }

    /** Batches hold nothing for each message, and their producer says when it has room. */
    private static long batchWindow(SendSettings traffic) {
        return traffic.maxInFlight() == 0 ? Order.UNLIMITED : traffic.maxInFlight();
    }

    /** A driver that never blocks would fill the heap during a stall, so even "no limit" stops at a third of it. */
    private static long window(SendSettings traffic, int keptBytes, int producers) {
        long fits = Math.max(1, Runtime.getRuntime().maxMemory() / 3 / producers / (keptBytes + OVERHEAD_BYTES));
        return traffic.maxInFlight() == 0 ? fits : Math.min(fits, traffic.maxInFlight());
    }

    /** Before the load starts. The logs are by producer. */
    public void logPartitions(IntFunction<PartitionLog> logs) {
        handles.forEach(handle -> handle.partitions = logs.apply(handle.id()));
    }

    public void forEach(Consumer<Sender> action) {
        senders.forEach(action);
    }

    /** Returns whether there is nothing more to send. */
    public boolean cut(Metrics metrics, List<Receipt> receipts, long elapsedNanos) {
        boolean finished = true;
        for (int i = 0; i < senders.size(); i++) {
            finished &= senders.get(i).cut(metrics, receipts);
            long used = Math.max(cpuNanos[i], senders.get(i).cpuNanos());
            metrics.gauge(Names.SENDER_CPU, "%", Math.min(100, 100.0 * (used - cpuNanos[i]) / elapsedNanos));
            cpuNanos[i] = used;
            if (!oneAtATime) {
                metrics.gauge(Names.SENDER_BLOCKED, "%", senders.get(i).blockedPercent(elapsedNanos));
            }
        }

        return finished;
    }
}
