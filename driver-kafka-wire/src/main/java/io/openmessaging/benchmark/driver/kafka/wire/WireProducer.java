package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.BatchTemplate;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.KeyPartitions;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.Link;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.ProduceCalls;
import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.CopiesPayload;
import io.openmessaging.benchmark.spi.OutgoingBatch;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Sends to one topic, on a thread and connections of its own. */
final class WireProducer implements BatchProducer, CopiesPayload {
    private static final Duration FLUSH_LIMIT = Duration.ofSeconds(2);

    private final Link link;
    private final ProducerRules rules;
    private final Outbox outbox;
    private final BiFunction<Content, ProducerRules, Cargo> cargoes;
    private final int partitions;
    private final LinkThread thread;
    private volatile @Nullable Packer packer;
    private volatile boolean closing;
    private volatile long flushUntilNanos;

    private WireProducer(
            Link link, ProducerRules rules, WireProbe probe, BiFunction<Content, ProducerRules, Cargo> cargoes) {
        this.link = link;
        this.rules = rules;
        this.cargoes = cargoes;
        link.connect(partition -> true);
        partitions = link.partitions();
        outbox = new Outbox(link, new ProduceCalls(link, rules.acks(), probe::produceThrottled), rules, probe::retried);
        thread = new LinkThread("wire-producer", link, this::run, cause -> {
            outbox.refuse(cause);
            outbox.fail(cause, true);
        });
    }

    static WireProducer open(
            ProducerConfig config, String topic, WireProbe probe, BiFunction<Content, ProducerRules, Cargo> cargoes) {
        ProducerRules rules = ProducerRules.of(config);
        Link link = new Link(config, topic, rules.maxInFlight());
        try {
            WireProducer producer = new WireProducer(link, rules, probe, cargoes);
            producer.thread.start();
            return producer;
        } catch (RuntimeException e) {
            link.close();
            throw e;
        }
    }

    @Override
    public Batching prepare(Content content) {
        Packer prepared = new Packer(cargoes.apply(content, rules), outbox, rules, partitions);
        packer = prepared;
        return new Batching(prepared.maxMessages(), rules.linger());
    }

    @Override
    public boolean awaitRoom(int messages, long limitNanos) throws InterruptedException {
        return outbox.awaitRoom(packer().need(messages), limitNanos);
    }

    @Override
    public void send(OutgoingBatch batch) {
        packer().pack(batch);
        link.wakeUp();
    }

    /** Each message is a batch of its own, and leaves at once. This is for probes, not for load. */
    @Override
    public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
        byte[] keyBytes = key.map(text -> text.getBytes(StandardCharsets.UTF_8)).orElse(null);
        CompletableFuture<Void> acknowledged = new CompletableFuture<>();
        EncodedBatch batch = BatchTemplate.single(keyBytes, payload, System.currentTimeMillis());
        Parcel parcel = new Parcel(batch, System.nanoTime(), failure -> {
            if (failure == null) {
                acknowledged.complete(null);
            } else {
                acknowledged.completeExceptionally(failure);
            }
        });
        outbox.add(
                keyBytes == null ? Outbox.ANY : KeyPartitions.of(keyBytes, partitions),
                parcel,
                Outbox.Need.A_FULL_BATCH);
        link.wakeUp();
        return acknowledged;
    }

    private void run() {
        while (!closing || (!outbox.isEmpty() && System.nanoTime() - flushUntilNanos < 0)) {
            outbox.dispatch();
            try {
                link.poll();
            } catch (KafkaException refused) {
                outbox.fail(refused, false);
            }
        }
        outbox.fail(closed(), true);
    }

    /** Sends that are still unacknowledged after a short wait fail. */
    @Override
    public void close() throws InterruptedException {
        outbox.refuse(closed());
        flushUntilNanos = System.nanoTime() + FLUSH_LIMIT.toNanos();
        closing = true;
        thread.awaitEnd();
    }

    private static BenchmarkException closed() {
        return new BenchmarkException("the producer is closed");
    }

    private Packer packer() {
        return Objects.requireNonNull(packer, "The producer is not prepared");
    }
}
