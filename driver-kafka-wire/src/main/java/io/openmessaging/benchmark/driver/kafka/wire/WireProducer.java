package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.usage.ClientCounters;
import io.openmessaging.benchmark.driver.kafka.wire.network.BrokerConnection;
import io.openmessaging.benchmark.driver.kafka.wire.network.ClientConnections;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.KeyPartitions;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.ProduceCalls;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.RecordWriter;
import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.CopiesPayload;
import io.openmessaging.benchmark.spi.OutgoingBatch;
import io.openmessaging.benchmark.spi.capability.HeaderProducer;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/** Sends to one topic, with connections and a producer id of its own. */
final class WireProducer
        implements BatchProducer, HeaderProducer, CopiesPayload, ClientCounters, ClientConnections.Client {
    private static final Duration FLUSH_LIMIT = Duration.ofSeconds(2);
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final WireProducers shared;
    private final ClientConnections network;
    private final CompletableFuture<SendQueue> opened = new CompletableFuture<>();
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile @Nullable BatchEncoder encoder;
    private @Nullable SendQueue sendQueue;
    private boolean askingForId;
    private long askAgainNanos = System.nanoTime();
    private boolean closing;

    WireProducer(WireProducers shared, Function<ClientConnections.Client, ClientConnections> connections) {
        this.shared = shared;
        network = connections.apply(this);
    }

    /** Returns when the leaders are connected, so that no latency includes a handshake. */
    void open() {
        network.start();
        Opening.await(opened, network);
    }

    @Override
    public void work() {
        if (sendQueue == null) {
            setUp();
            return;
        }
        sendQueue.dispatch();
        if (closing && sendQueue.isEmpty()) {
            network.stop(closed());
        }
    }

    private void setUp() {
        if (askingForId || !network.connect(partition -> true)) {
            return;
        }
        if (!shared.rules.idempotent()) {
            begin(ProduceCalls.Identity.NONE);
            return;
        }
        long now = System.nanoTime();
        Node leader = network.topic().leader(ThreadLocalRandom.current().nextInt(partitions()));
        BrokerConnection broker = leader == null || askAgainNanos - now > 0 ? null : network.ready(leader, now);
        if (broker == null) {
            network.workAt(now + RETRY_NANOS);
            return;
        }
        askingForId = true;
        ProduceCalls.identify(broker, this::begin, failure -> {
            askingForId = false;
            askAgainNanos = System.nanoTime() + RETRY_NANOS;
            if (!(failure instanceof RetriableException)) {
                opened.completeExceptionally(failure);
            }
        });
    }

    private void begin(ProduceCalls.Identity identity) {
        sendQueue = new SendQueue(network, identity, shared.rules, shared.ownWriteBytes, shared.probe);
        opened.complete(sendQueue);
    }

    @Override
    public void refused(KafkaException cause) {
        opened.completeExceptionally(cause);
        if (sendQueue != null) {
            sendQueue.fail(cause, false);
        }
    }

    @Override
    public void stopped(BenchmarkException cause) {
        opened.completeExceptionally(cause);
        if (sendQueue != null) {
            sendQueue.refuse(cause);
            sendQueue.fail(cause, true);
        }
        ended.countDown();
    }

    @Override
    public boolean takesVariedMessages() {
        return true;
    }

    @Override
    public Batching prepare(Content content) {
        BatchEncoder prepared =
                new BatchEncoder(shared.source(content), opened.join(), shared.rules, partitions(), shared.probe);
        encoder = prepared;
        return new Batching(prepared.maxMessages(), shared.rules.linger());
    }

    @Override
    public boolean lacksRoom(int messages, Runnable onRoom) {
        return encoder().lacksRoom(messages, onRoom);
    }

    @Override
    public boolean awaitRoom(int messages, long limitNanos) throws InterruptedException {
        CountDownLatch room = new CountDownLatch(1);
        return !lacksRoom(messages, room::countDown) || room.await(limitNanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void send(OutgoingBatch batch) {
        encoder().encode(batch);
    }

    @Override
    public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
        return sendAsync(key, payload, List.of());
    }

    /** Each message is a batch of its own, and leaves at once. This is for probes, not for load. */
    @Override
    public CompletableFuture<Void> sendAsync(
            Optional<String> key, byte @Nullable [] payload, List<MessageHeader> headers) {
        byte[] keyBytes = key.map(text -> text.getBytes(StandardCharsets.UTF_8)).orElse(null);
        CompletableFuture<Void> acknowledged = new CompletableFuture<>();
        EncodedBatch batch =
                RecordWriter.single(keyBytes, new OutgoingBatch.Message(payload, headers), System.currentTimeMillis());
        batch.checksumRecords();
        int wanted = keyBytes == null ? SendQueue.ANY : KeyPartitions.of(keyBytes, partitions());
        PendingBatch pending = new PendingBatch(batch, wanted, System.nanoTime(), (partition, failure) -> {
            if (failure == null) {
                acknowledged.complete(null);
            } else {
                acknowledged.completeExceptionally(failure);
            }
        });
        synchronized (network) {
            opened.join().add(pending, new SendQueue.Need(keyBytes != null, true));
        }
        network.wakeUp();
        return acknowledged;
    }

    @Override
    public Map<Integer, Long> exchanged() {
        return network.exchanged();
    }

    @Override
    public long written() {
        return opened.join().writtenBytes();
    }

    /**
     * Sends that are still unacknowledged shortly after the last of them fail. The wait does not count from now, or
     * thousands of producers would each wait for a stalled broker in turn.
     */
    @Override
    public void close() throws InterruptedException {
        long endNanos;
        synchronized (network) {
            endNanos = opened.join().lastQueuedNanos() + FLUSH_LIMIT.toNanos();
            opened.join().refuse(closed());
            closing = true;
        }
        network.wakeUp();
        try {
            var unused = ended.await(endNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
        } finally {
            network.stop(closed());
        }
    }

    private int partitions() {
        return network.topic().partitions();
    }

    private static BenchmarkException closed() {
        return new BenchmarkException("the producer is closed");
    }

    private BatchEncoder encoder() {
        return Objects.requireNonNull(encoder, "The producer is not prepared");
    }
}
