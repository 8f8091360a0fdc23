package io.openmessaging.benchmark.load.send;

import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.spi.SendAborted;
import io.openmessaging.benchmark.spi.StampHeader;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Tells {@link LastValues} what became of each send. It numbers them as the outlet does, on the sender's thread. */
class KeyWatchingProducer implements BenchmarkProducer, StampHeader.Sends {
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
        return sendAsync(key, payload, null);
    }

    @Override
    public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload, byte @Nullable [] header) {
        long sequence = number(1);
        long sentNanos = time.now();
        return ProducerHandle.sendAsync(producer, key, payload, header).whenComplete((done, failure) -> {
            if (key.isPresent() && (failure == null || !SendAborted.is(failure))) {
                note(key.get(), sequence, sentNanos, failure == null ? time.now() : LastValues.Write.NEVER);
            }
        });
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
