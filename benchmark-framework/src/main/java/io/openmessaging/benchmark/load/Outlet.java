package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.spi.CopiesPayload;
import io.openmessaging.benchmark.spi.SendAborted;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One producer with its sequence and its window of unacknowledged messages. */
final class Outlet {
    private final int id;
    private final BenchmarkProducer producer;
    private final boolean copies;
    private final long window;
    private final SendRecorder recorder;
    private final SequenceRuns acknowledgements;
    private final RunTime time;
    private final AtomicLong finished = new AtomicLong();
    private long nextSequence;
    private volatile @Nullable Thread waiting;

    Outlet(int id, BenchmarkProducer producer, long window, SendRecorder recorder, RunTime time) {
        this.id = id;
        this.producer = producer;
        this.copies = producer instanceof CopiesPayload;
        this.window = window;
        this.recorder = recorder;
        this.acknowledgements = recorder.track(id);
        this.time = time;
    }

    int id() {
        return id;
    }

    /** To be touched only under the recorder's lock. */
    SequenceRuns acknowledgements() {
        return acknowledgements;
    }

    boolean full() {
        return room() <= 0;
    }

    long room() {
        return window - (nextSequence - finished.get());
    }

    /** Numbers that many messages, and returns the first number. */
    long takeSequences(int count) {
        nextSequence += count;
        return nextSequence - count;
    }

    /** Parks the sender until a message finishes, the deadline passes or something else wakes it. */
    void awaitRoom(long deadlineNanos) {
        waiting = Thread.currentThread();
        if (full()) {
            time.parkUntil(deadlineNanos);
        }
        waiting = null;
    }

    /** Whatever the driver throws counts as this message's failure. */
    void send(Optional<String> key, Payloads.Source payloads, long dueNanos, long nowNanos) {
        long sequence = takeSequences(1);
        byte[] payload = payloads.next(id, sequence, dueNanos, copies);
        int size = payload.length;
        try {
            var unused = producer.sendAsync(key, payload).whenComplete((done, failure) -> {
                if (failure == null) {
                    recorder.acknowledged(this, sequence, size, dueNanos, nowNanos, time.now());
                } else if (SendAborted.is(failure)) {
                    recorder.aborted(id, sequence);
                } else {
                    recorder.failed(failure, 1);
                }
                makeRoom(1);
            });
        } catch (RuntimeException | LinkageError e) {
            recorder.failed(e, 1);
            makeRoom(1);
        }
    }

    void makeRoom(int messages) {
        finished.addAndGet(messages);
        Thread sender = waiting;
        if (sender != null) {
            time.wake(sender);
        }
    }
}
