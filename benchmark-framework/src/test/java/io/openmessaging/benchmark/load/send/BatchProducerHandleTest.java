package io.openmessaging.benchmark.load.send;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.config.value.KeyDistributor;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.load.Pacer;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.load.SendSettings;
import io.openmessaging.benchmark.load.payload.Payloads;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Receipt;
import io.openmessaging.benchmark.metrics.SequenceSet;
import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.spi.OutgoingBatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class BatchProducerHandleTest {
    private static final int BATCHES = 3;
    private static final Pacer PACER =
            new Pacer(new Order.Pace(0, Order.UNLIMITED, 1000, Order.UNLIMITED), new int[] {0}, 1);

    @Property(seed = "1", tries = 100)
    void failuresAreCountedAtOnceAndIdentifiedWhetherOrNotTheDriverNamesThem(
            @ForAll @IntRange(min = 1, max = 100) int size, @ForAll long seed) {
        InParts producer = new InParts(new Random(seed));
        SendRecorder recorder = new SendRecorder();
        RunTime time = new RunTime(Clock.SYSTEM);
        ProducerHandle outlet = new ProducerHandle(0, producer, (long) BATCHES * size, recorder, time);
        Payloads payloads = new Payloads(new SendSettings(List.of(), 30, 0.5, 1, 1, 1L, KeyDistributor.NO_KEY, 0, 1));
        BatchProducerHandle handle = new BatchProducerHandle(
                outlet,
                producer,
                new BatchProducer.Batching(size, Duration.ZERO),
                payloads,
                payloads.new Source(1),
                () -> 0,
                recorder,
                time);
        for (int i = 0; i < BATCHES; i++) {
            handle.send(new BatchTimes(PACER, 0, 0, 0), size);
        }
        Collections.shuffle(producer.reports, new Random(seed));

        SequenceSet identified = new SequenceSet();
        for (Runnable report : producer.reports) {
            long before = producer.failed.size();
            report.run();
            Metrics metrics = new Metrics();
            List<Receipt> receipts = new ArrayList<>();
            recorder.cut(metrics, receipts);
            assertThat(metrics.counter(Names.FAILED)).isEqualTo(producer.failed.size() - before);
            receipts.stream()
                    .filter(receipt -> receipt.fates().contains(Receipt.FAILED))
                    .forEach(receipt -> identified.addAll(receipt.sequences()));
        }

        assertThat(identified).isEqualTo(producer.failed);
        assertThat(outlet.window().room()).isEqualTo((long) BATCHES * size);
    }

    /** Cuts each batch into parts, which end in any of the three ways. */
    private static final class InParts implements BatchProducer {
        final List<Runnable> reports = new ArrayList<>();
        final SequenceSet failed = new SequenceSet();
        private final Random random;
        private long sent;

        InParts(Random random) {
            this.random = random;
        }

        @Override
        public void send(OutgoingBatch batch) {
            for (int from = 0; from < batch.size(); ) {
                int count = 1 + random.nextInt(batch.size() - from);
                reports.add(report(batch, from, count, sent + from));
                from += count;
            }
            sent += batch.size();
        }

        private Runnable report(OutgoingBatch batch, int from, int count, long sequence) {
            int way = random.nextInt(3);
            return () -> {
                switch (way) {
                    case 0 -> batch.acknowledged(from, count);
                    case 1 -> batch.failed(count, new IllegalStateException("planted"));
                    default -> batch.failed(from, count, new IllegalStateException("planted"));
                }
                if (way > 0) {
                    failed.add(sequence, sequence + count);
                }
            };
        }

        @Override
        public Batching prepare(Content content) {
            throw new AssertionError("The handle is given its batching");
        }

        @Override
        public boolean awaitRoom(int messages, long limitNanos) {
            return true;
        }

        @Override
        public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
            throw new AssertionError("Only probes are sent one by one");
        }

        @Override
        public void close() {}
    }
}
