package io.openmessaging.benchmark.driver.kafka.client;

import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkProducer;
import io.openmessaging.benchmark.driver.kafka.bounded.Background;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.SendAborted;
import io.openmessaging.benchmark.spi.capability.HeaderProducer;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import io.openmessaging.benchmark.spi.capability.PartitionedOutcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Sends in transactions, one at a time, through a Kafka producer that it owns. A send is acknowledged when its
 * transaction has committed. Commits block, so they have a thread of their own: the caller's serves other producers too.
 */
public final class TransactionalProducer implements BenchmarkProducer, HeaderProducer {
    private static final Duration FLUSH_LIMIT = Duration.ofSeconds(2);
    private static final long LOOK_UP_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private record Send(ProducerRecord<String, byte[]> message, PartitionedOutcome outcome) {}

    private final Producer<String, byte[]> producer;
    private final String topic;
    private final Transactions transactions;
    private final TransactionCounts counts;
    private final BlockingQueue<Send> waiting;
    private final Thread committer;
    private volatile boolean closing;
    private long begun;

    /** Takes a producer whose transactions are initialised. */
    TransactionalProducer(
            Producer<String, byte[]> producer, String topic, Transactions transactions, TransactionCounts counts) {
        this.producer = producer;
        this.topic = topic;
        this.transactions = transactions;
        this.counts = counts;
        // About one transaction ahead. More would only lengthen a flat-out run's latencies, and its end.
        waiting = new ArrayBlockingQueue<>(Math.max(64, Math.min(transactions.size(), 10_000)));
        committer = Background.daemon("kafka-transactions", this::transactUntilClosed);
        committer.start();
    }

    public static TransactionalProducer open(
            Producer<String, byte[]> client, String topic, Transactions transactions, TransactionCounts counts) {
        try {
            Background.retryingTimeouts(() -> client.partitionsFor(topic));
            Background.retryingTimeouts(client::initTransactions);
            return new TransactionalProducer(client, topic, transactions, counts);
        } catch (RuntimeException e) {
            Background.close("kafka-producer", () -> client.close(Duration.ZERO));
            throw BenchmarkException.because("A producer cannot start transactions on " + topic, e);
        }
    }

    @Override
    public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
        return sendAsync(key, payload, List.of());
    }

    /** Waits for room, as Kafka's producer does when its buffer is full. */
    @Override
    public CompletableFuture<Void> sendAsync(
            Optional<String> key, byte @Nullable [] payload, List<MessageHeader> headers) {
        Send send = new Send(
                new ProducerRecord<>(topic, null, System.currentTimeMillis(), key.orElse(null), payload),
                new PartitionedOutcome());
        headers.forEach(header -> send.message().headers().add(header.name(), header.value()));
        try {
            boolean queued = false;
            while (!queued && !closing) {
                queued = waiting.offer(send, LOOK_UP_NANOS, TimeUnit.NANOSECONDS);
            }
            if (!queued || (closing && waiting.remove(send))) {
                send.outcome().completeExceptionally(closed());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            send.outcome().completeExceptionally(e);
        }
        return send.outcome();
    }

    /** Commits what is waiting. Sends that are still uncommitted after a short wait fail. */
    @Override
    public void close() {
        closing = true;
        boolean ended = Background.awaitEnd(committer, FLUSH_LIMIT);
        committer.interrupt();
        Background.close("kafka-producer", () -> producer.close(ended ? FLUSH_LIMIT : Duration.ZERO));
        for (Send send = waiting.poll(); send != null; send = waiting.poll()) {
            send.outcome().completeExceptionally(closed());
        }
    }

    private void transactUntilClosed() {
        try {
            while (!(closing && waiting.isEmpty())) {
                Send first = waiting.poll(LOOK_UP_NANOS, TimeUnit.NANOSECONDS);
                if (first != null) {
                    transact(first);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void transact(Send first) {
        List<CompletableFuture<Void>> outcomes = new ArrayList<>(List.of(first.outcome()));
        AtomicReference<Exception> refusal = new AtomicReference<>();
        try {
            producer.beginTransaction();
            fill(first, outcomes, refusal);
            if (transactions.aborts(begun++)) {
                abortOnPurpose(outcomes, refusal);
            } else {
                long start = System.nanoTime();
                // A step that timed out may yet take effect, and Kafka allows nothing but the same step again.
                Background.retryingTimeouts(producer::commitTransaction);
                counts.committed(outcomes.size(), System.nanoTime() - start);
                outcomes.forEach(outcome -> outcome.complete(null));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            fail(outcomes, closed());
        } catch (RuntimeException | LinkageError e) {
            // A commit that fails says only that something failed before it.
            fail(outcomes, Objects.<Throwable>requireNonNullElse(refusal.get(), e));
            abandon();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
    private void fill(Send first, List<CompletableFuture<Void>> outcomes, AtomicReference<Exception> refusal)
            throws InterruptedException {
        long deadline = System.nanoTime() + transactions.linger().toNanos();
        Send send = first;
        while (send != null) {
            PartitionedOutcome outcome = send.outcome();
            producer.send(send.message(), (stored, failure) -> {
                outcome.sentTo(KafkaBenchmarkProducer.partitionIn(stored));
                if (failure != null) {
                    refusal.compareAndSet(null, failure);
                }
            });
            send = outcomes.size() < transactions.size() ? next(deadline) : null;
            if (send != null) {
                outcomes.add(send.outcome());
            }
        }
    }

    /** Past the deadline, it takes only what is waiting already. */
    private @Nullable Send next(long deadline) throws InterruptedException {
        Send send = waiting.poll();
        while (send == null && !closing && deadline - System.nanoTime() > 0) {
            send = waiting.poll(Math.min(LOOK_UP_NANOS, deadline - System.nanoTime()), TimeUnit.NANOSECONDS);
        }
        return send;
    }

    private void abortOnPurpose(List<CompletableFuture<Void>> outcomes, AtomicReference<Exception> refusal) {
        // An abort drops what is still buffered, and the brokers and consumers would be spared the work.
        producer.flush();
        Background.retryingTimeouts(producer::abortTransaction);
        Exception refused = refusal.get();
        if (refused == null) {
            counts.aborted();
        }
        fail(outcomes, refused == null ? new SendAborted() : refused);
    }

    private void abandon() {
        try {
            Background.retryingTimeouts(producer::abortTransaction);
        } catch (RuntimeException e) {
            // The producer is fenced or closed, and the next transaction's sends will fail with that cause.
            LoggerFactory.getLogger(TransactionalProducer.class)
                    .debug("Cannot abort: {}", BenchmarkException.describe(e));
        }
    }

    private static void fail(List<CompletableFuture<Void>> outcomes, Throwable cause) {
        outcomes.forEach(outcome -> outcome.completeExceptionally(cause));
    }

    private static IllegalStateException closed() {
        return new IllegalStateException("The producer was closed before the transaction committed");
    }
}
