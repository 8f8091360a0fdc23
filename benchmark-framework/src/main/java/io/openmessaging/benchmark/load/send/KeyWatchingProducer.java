package io.openmessaging.benchmark.load.send;

import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.spi.SendAborted;
import io.openmessaging.benchmark.spi.capability.HeaderProducer;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells {@link LastValues} what became of each send. It numbers them as the outlet does, on the sender's thread. */
class KeyWatchingProducer implements BenchmarkProducer, HeaderProducer {
    private final BenchmarkProducer producer;
    private final String topic;
    private final int id;
    private final LastValues lastValues;
    private final RunTime time;
    private long sent;

    KeyWatchingProducer(BenchmarkProducer producer, String topic, int id, LastValues lastValues, RunTime time) {
        this.producer = producer;
        this.topic = topic;
        this.id = id;
        this.lastValues = lastValues;
        this.time = time;
    }

    @Override
    public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
        return watch(key, () -> producer.sendAsync(key, payload));
    }

    @Override
    public CompletableFuture<Void> sendAsync(
            Optional<String> key, byte @Nullable [] payload, List<MessageHeader> headers) {
        return watch(key, () -> ProducerHandle.withHeaders(producer).sendAsync(key, payload, headers));
    }

    private CompletableFuture<Void> watch(Optional<String> key, Supplier<CompletableFuture<Void>> send) {
        long sequence = number(1);
        long sentNanos = time.now();
        CompletableFuture<Void> outcome = send.get();
        var unused = outcome.whenComplete((done, failure) -> {
            if (key.isPresent() && (failure == null || !SendAborted.is(failure))) {
                note(key.get(), sequence, sentNanos, failure == null ? time.now() : LastValues.Write.NEVER);
            }
        });
        return outcome;
    }

    /** Returns the first of so many sequence numbers. */
    final long number(int messages) {
        sent += messages;
        return sent - messages;
    }

    final void note(String key, long sequence, long sentNanos, long acknowledgedNanos) {
        lastValues.add(new LastValues.Write(topic, key, id, sequence, sentNanos, acknowledgedNanos));
    }

    /** Whoever created the producer closes it. */
    @Override
    public void close() {}
}
