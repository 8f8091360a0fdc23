package io.openmessaging.benchmark.load.send;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.config.value.KeyDistributor;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.load.SendSettings;
import io.openmessaging.benchmark.load.payload.Payloads;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Receipt;
import io.openmessaging.benchmark.spi.ReportsOutcomes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ProducerHandleTest {
    private static final int SIZE = 30;
    private static final SendSettings TRAFFIC =
            new SendSettings(List.of(), SIZE, 0.5, 1, 1, 1L, KeyDistributor.NO_KEY, 0, 1);

    @Property(seed = "1", tries = 50)
    void eachMessageCountsOnceWhateverTheOrderAndNumberOfItsOutcomes(
            @ForAll @IntRange(min = 3, max = 1000) int messages, @ForAll long seed) {
        Fickle producer = new Fickle();
        SendRecorder recorder = new SendRecorder();
        ProducerHandle outlet = new ProducerHandle(0, producer, messages, recorder, new RunTime(Clock.SYSTEM));
        Payloads.Source payloads = new Payloads(TRAFFIC).new Source(seed);
        for (int i = 0; i < messages; i++) {
            outlet.send(Optional.empty(), payloads, 0, 1000L * i);
        }
        int thrown = messages / 3;
        assertThat(outlet.window().room()).isEqualTo(thrown);

        Collections.shuffle(producer.acknowledgements, new Random(seed));
        producer.acknowledgements.forEach(Runnable::run);

        Metrics metrics = new Metrics();
        List<Receipt> receipts = new ArrayList<>();
        recorder.cut(metrics, receipts);
        assertThat(metrics.counters())
                .containsEntry(Names.FAILED, (long) thrown)
                .containsEntry(Names.ACKNOWLEDGED, (long) messages - thrown)
                .containsEntry(Names.ACKNOWLEDGED_BYTES, (long) SIZE * (messages - thrown));
        assertThat(receipts.get(0).sequences().size()).isEqualTo(messages - thrown);
        for (int i = 0; i < messages; i++) {
            assertThat(metrics.histogram(Names.LATENESS).orElseThrow().getCountAtValue(i))
                    .isEqualTo(i % 3 == 2 ? 0 : 1);
        }
        assertThat(outlet.window().room()).isEqualTo(messages);
    }

    /** Acknowledges every message twice, even each third one, for which it throws. */
    private static final class Fickle implements BenchmarkProducer, ReportsOutcomes {
        final List<Runnable> acknowledgements = new ArrayList<>();
        private int sent;

        @Override
        public void send(Optional<String> key, byte[] payload, Outcomes outcomes, int ticket) {
            acknowledgements.addAll(Collections.nCopies(2, () -> outcomes.finished(ticket, null)));
            if (++sent % 3 == 0) {
                throw new IllegalStateException("planted");
            }
        }

        @Override
        public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
            throw new AssertionError("The engine made a future that it does not need");
        }

        @Override
        public void close() {}
    }
}
