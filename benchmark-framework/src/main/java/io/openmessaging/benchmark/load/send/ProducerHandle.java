package io.openmessaging.benchmark.load.send;

import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.load.PartitionLog;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.load.SequenceRuns;
import io.openmessaging.benchmark.load.payload.Payloads;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.CopiesPayload;
import io.openmessaging.benchmark.spi.ReportsOutcomes;
import io.openmessaging.benchmark.spi.SendAborted;
import io.openmessaging.benchmark.spi.capability.HeaderProducer;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import io.openmessaging.benchmark.spi.capability.PartitionedOutcome;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One producer: sends its messages, and records how each ended. */
public final class ProducerHandle {
    private final int id;
    private final ReportsOutcomes producer;
    private final BenchmarkProducer plain;
    private final boolean copies;
    private final InFlightWindow window;
    private final SendRecorder recorder;
    private final SequenceRuns acknowledgements;
    private final RunTime time;
    /** Used up, so that the sender makes every page that holds a message. */
    private Page page = new Page(-Page.MESSAGES, 0);
    /** Set before the load starts, in a run with faults. */
    @Nullable
    PartitionLog partitions;

    public ProducerHandle(int id, BenchmarkProducer producer, long window, SendRecorder recorder, RunTime time) {
        this.id = id;
        this.producer = producer instanceof ReportsOutcomes direct ? direct : throughFutures(producer);
        this.plain = producer;
        this.copies = producer instanceof CopiesPayload;
        this.window = new InFlightWindow(window);
        this.recorder = recorder;
        this.acknowledgements = recorder.track(id);
        this.time = time;
    }

    private static ReportsOutcomes throughFutures(BenchmarkProducer producer) {
        return (key, payload, outcomes, ticket) -> {
            CompletableFuture<Void> send = producer.sendAsync(key, payload);
            var unused = send.whenComplete(
                    (done, failure) -> outcomes.finished(ticket, PartitionedOutcome.partitionOf(send), failure));
        };
    }

    /** With headers, even none, an empty payload is a tombstone. */
    public static CompletableFuture<Void> sendAsync(
            BenchmarkProducer producer, Optional<String> key, byte[] payload, @Nullable List<MessageHeader> headers) {
        if (headers == null) {
            return producer.sendAsync(key, payload);
        }
        return withHeaders(producer).sendAsync(key, payload.length == 0 ? null : payload, headers);
    }

    static HeaderProducer withHeaders(BenchmarkProducer producer) {
        if (producer instanceof HeaderProducer able) {
            return able;
        }
        throw new BenchmarkException(
                "this driver's producers are no HeaderProducers, though it declares Capability.HEADERS");
    }

    int id() {
        return id;
    }

    /** To be touched only under the recorder's lock. */
    SequenceRuns acknowledgements() {
        return acknowledgements;
    }

    InFlightWindow window() {
        return window;
    }

    /** Whatever the driver throws counts as this message's failure. */
    void send(Optional<String> key, Payloads.Source payloads, long dueNanos, long nowNanos) {
        long sequence = window.take(1);
        byte[] payload = payloads.next(id, sequence, dueNanos, copies);
        if (sequence - page.firstSequence >= Page.MESSAGES) {
            page = new Page(sequence, Page.MESSAGES);
        }
        int ticket = page.note(sequence, payload.length, dueNanos, nowNanos);
        List<MessageHeader> headers = payloads.headers();
        try {
            if (headers == null) {
                producer.send(key, payload, page, ticket);
            } else {
                Page outcomes = page;
                int headerBytes = payloads.headerBytes();
                boolean tombstone = payload.length == 0;
                CompletableFuture<Void> send = sendAsync(plain, key, payload, headers);
                var unused = send.whenComplete((done, failure) -> outcomes.finished(
                        ticket, PartitionedOutcome.partitionOf(send), failure, headerBytes, tombstone));
            }
        } catch (RuntimeException | LinkageError e) {
            page.finished(ticket, e);
        }
    }

    /** What is known of consecutive messages, in one array, so that those in flight need no object each. */
    private final class Page implements ReportsOutcomes.Outcomes {
        static final int MESSAGES = 256;
        private static final int FIELDS = 3;
        private static final int FINISHED = -1;

        final long firstSequence;
        private final Thread sender = Thread.currentThread();
        private final long[] sizeDueSent;

        Page(long firstSequence, int messages) {
            this.firstSequence = firstSequence;
            this.sizeDueSent = new long[FIELDS * messages];
        }

        /** Returns the message's ticket. */
        int note(long sequence, int size, long dueNanos, long sentNanos) {
            int ticket = (int) (sequence - firstSequence);
            sizeDueSent[FIELDS * ticket] = size;
            sizeDueSent[FIELDS * ticket + 1] = dueNanos;
            sizeDueSent[FIELDS * ticket + 2] = sentNanos;
            return ticket;
        }

        /** Under one lock, so that the message and its headers fall into one interval. */
        void finished(int ticket, int partition, @Nullable Throwable failure, int headerBytes, boolean tombstone) {
            synchronized (recorder) {
                if (failure == null) {
                    recorder.carried(headerBytes, tombstone);
                }
                finished(ticket, partition, failure);
            }
        }

        @Override
        public void finished(int ticket, int partition, @Nullable Throwable failure) {
            if (partitions != null && (failure == null || !SendAborted.is(failure))) {
                partitions.finished(partition, failure == null, sizeDueSent[FIELDS * ticket + 1], time.now());
            }
            finished(ticket, failure);
        }

        @Override
        public void finished(int ticket, @Nullable Throwable failure) {
            long now = time.now();
            int at = FIELDS * ticket;
            synchronized (recorder) {
                int size = (int) sizeDueSent[at];
                // Kafka's producer can fail a send after it has queued the message, and then report on it again.
                if (size == FINISHED) {
                    return;
                }
                sizeDueSent[at] = FINISHED;
                if (failure == null) {
                    recorder.acknowledged(
                            ProducerHandle.this,
                            firstSequence + ticket,
                            size,
                            sizeDueSent[at + 1],
                            sizeDueSent[at + 2],
                            now);
                    // Only a send that has yet to return ends on the sender's own thread, with none after it.
                    if (sender.equals(Thread.currentThread()) && window.isLatest(firstSequence + ticket)) {
                        recorder.blocked(now - sizeDueSent[at + 2]);
                    }
                } else if (SendAborted.is(failure)) {
                    recorder.aborted(id, firstSequence + ticket);
                } else {
                    recorder.failed(id, firstSequence + ticket, 1, failure);
                }
            }
            window.finish(1);
        }
    }
}
