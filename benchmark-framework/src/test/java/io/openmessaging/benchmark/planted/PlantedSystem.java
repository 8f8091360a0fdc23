package io.openmessaging.benchmark.planted;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.load.payload.PayloadSample;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.spi.PartitionedCallback;
import io.openmessaging.benchmark.spi.Pausable;
import io.openmessaging.benchmark.spi.ReportsLag;
import io.openmessaging.benchmark.spi.SendAborted;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capability.PartitionedOutcome;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongPredicate;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * A messaging system in memory, with faults to plant. Messages are numbered from 1 as they are sent, without the
 * probes, and times count from the first of them.
 */
public final class PlantedSystem implements AutoCloseable {
    private static final Map<String, PlantedSystem> SYSTEMS = new ConcurrentHashMap<>();

    /** From a message's turn to its acknowledgement and delivery. */
    public LongUnaryOperator latencyNanos = number -> 0;
    /** Messages a second, by the second of the run. */
    public DoubleUnaryOperator capacity = second -> Double.POSITIVE_INFINITY;
    /** Whether a send waits for its turn, as with a tiny buffer, or queues. */
    public boolean blocksSender;
    /** Whether a send returns only with its acknowledgement. */
    public boolean blocksUntilAcknowledged;

    /** Sends beyond this many a second fail at once. */
    public double refusesAbove = Double.POSITIVE_INFINITY;
    /** From then on the consumers receive nothing, and report what waits for them as their lag. */
    public double consumerHangsAtSeconds = Double.POSITIVE_INFINITY;

    public double stallFromSeconds;
    public double stallUntilSeconds;
    public LongPredicate rejects = number -> false;
    /** Sends that fail after their latency, and are delivered all the same. */
    public LongPredicate timesOut = number -> false;

    public LongPredicate throwsOn = number -> false;
    public LongPredicate aborts = number -> false;
    /** Of the aborted messages, those that are delivered all the same. */
    public LongPredicate leaks = number -> false;

    public LongPredicate loses = number -> false;
    public LongPredicate duplicates = number -> false;
    /** From a message to its copy. */
    public long copyDelayNanos;

    public LongPredicate damages = number -> false;
    /** What becomes of each array that a producer is handed, probes included. It may be written into. */
    public UnaryOperator<byte[]> rewrites = UnaryOperator.identity();
    /** Messages that arrive as so many zeros. */
    public LongPredicate blanks = number -> false;
    /** What one consumer reads a second. */
    public double readRate = Double.POSITIVE_INFINITY;

    /** A lower rate for the first consumer alone. At 0 it hangs. */
    public double firstConsumersRate = Double.POSITIVE_INFINITY;

    /** When set, producers take batches. */
    public BatchProducer.Batching batching;

    public final List<Integer> batchSizes = new CopyOnWriteArrayList<>();

    public boolean rejectsProbes;
    public boolean losesProbes;
    /** Messages then go to the partitions in turn, and each partition to one consumer of a subscription. */
    public boolean namesPartitions;
    /** With named partitions, the messages that go to the first out of turn. */
    public LongPredicate hot = number -> false;

    /** With named partitions, each message's, in place of their turns. */
    public LongToIntFunction partitioner = number -> (int) (number % this.partitions);
    /** In this time the subscription that was made first receives nothing. */
    public double readsPauseFromSeconds;

    public double readsPauseUntilSeconds;
    /** With named partitions, one that delivers nothing. */
    public int stuckPartition = -1;

    public Runnable onConsumerClose = () -> {};

    public Observer observer = new Observer() {};

    public final PlantedWatch watch = new PlantedWatch();
    public final Set<String> topics = ConcurrentHashMap.newKeySet();
    public final Set<String> keys = ConcurrentHashMap.newKeySet();
    public final AtomicInteger openClients = new AtomicInteger();

    volatile int partitions = 1;

    private final String id = UUID.randomUUID().toString();
    private final Clock clock;
    private final Map<String, Map<String, List<Reader>>> readers = new ConcurrentHashMap<>();
    private final Agenda acknowledgements;
    private volatile String firstSubscription;
    private long sent;
    private volatile long firstNanos;
    private long quotaUsedUntilNanos;
    private long freeAtNanos;

    public PlantedSystem(Clock clock) {
        this.clock = clock;
        this.acknowledgements = new Agenda(clock);
        SYSTEMS.put(id, this);
    }

    static PlantedSystem of(Settings driverFile) {
        return SYSTEMS.get(driverFile.text("system").orElseThrow());
    }

    public Settings driverFile() {
        return new Settings(Map.of("name", "planted", "driverClass", PlantedDriver.class.getName(), "system", id));
    }

    BenchmarkConsumer subscribe(String topic, String subscription, ConsumerCallback callback) {
        Reader reader = new Reader(subscription, callback);
        if (firstSubscription == null) {
            firstSubscription = subscription;
        }
        readers.computeIfAbsent(topic, unused -> new ConcurrentHashMap<>())
                .computeIfAbsent(subscription, unused -> new CopyOnWriteArrayList<>())
                .add(reader);
        openClients.incrementAndGet();
        return reader;
    }

    CompletableFuture<Void> send(String topic, Optional<String> key, byte[] given) {
        boolean isProbe = PayloadSample.starts(ByteBuffer.wrap(given))
                || new String(given, 0, Math.min(9, given.length), StandardCharsets.US_ASCII).equals("brokerlab");
        byte[] payload = rewrites.apply(given);
        if (isProbe) {
            return probe(topic, payload);
        }
        key.ifPresent(keys::add);
        long number;
        long turn;
        synchronized (this) {
            number = ++sent;
            if (number == 1) {
                firstNanos = clock.nanoTime();
                freeAtNanos = firstNanos;
                quotaUsedUntilNanos = firstNanos;
            }
            observer.sent(number, clock.nanoTime());
            if (!takeQuota()) {
                return CompletableFuture.failedFuture(new IOException("message " + number + " is over quota"));
            }
            turn = takeTurn();
        }
        if (blocksSender) {
            clock.spinUntil(turn);
        }
        if (throwsOn.test(number)) {
            throw new IllegalStateException("the buffer is exhausted");
        }
        if (aborts.test(number)) {
            if (leaks.test(number)) {
                deliver(topic, number, payload, 0);
            }
            return CompletableFuture.failedFuture(new SendAborted());
        }
        if (rejects.test(number)) {
            return CompletableFuture.failedFuture(new IOException("message " + number + " is over quota"));
        }
        if (blocksUntilAcknowledged) {
            clock.spinUntil(turn + latencyNanos.applyAsLong(number));
            observer.acknowledged(number, clock.nanoTime());
            deliver(topic, number, payload, System.currentTimeMillis());
            return CompletableFuture.completedFuture(null);
        }
        PartitionedOutcome acknowledged = new PartitionedOutcome();
        if (namesPartitions) {
            acknowledged.sentTo(partitionOf(number));
        }
        long timestamp = System.currentTimeMillis();
        acknowledgements.at(turn + latencyNanos.applyAsLong(number), () -> {
            if (timesOut.test(number)) {
                acknowledged.completeExceptionally(new IOException("timed out"));
            } else {
                observer.acknowledged(number, clock.nanoTime());
                acknowledged.complete(null);
            }
            deliver(topic, number, payload, timestamp);
        });
        return acknowledged;
    }

    private int partitionOf(long number) {
        return hot.test(number) ? 0 : partitioner.applyAsInt(number);
    }

    /** The quota allows a burst of 10 ms. */
    private boolean takeQuota() {
        long now = clock.nanoTime();
        if (quotaUsedUntilNanos - now > 10_000_000) {
            return false;
        }
        quotaUsedUntilNanos = Math.max(now, quotaUsedUntilNanos) + (long) (1e9 / refusesAbove);
        return true;
    }

    private long takeTurn() {
        long now = clock.nanoTime();
        long turn = Math.max(now, freeAtNanos);
        double second = (turn - firstNanos) / 1e9;
        if (second >= stallFromSeconds && second < stallUntilSeconds) {
            turn = firstNanos + (long) (stallUntilSeconds * 1e9);
        }
        freeAtNanos = turn + (long) (1e9 / capacity.applyAsDouble(second));
        return turn;
    }

    private CompletableFuture<Void> probe(String topic, byte[] payload) {
        if (rejectsProbes) {
            return CompletableFuture.failedFuture(new IOException("message 0 is over quota"));
        }
        if (!losesProbes) {
            readers.getOrDefault(topic, Map.of())
                    .values()
                    .forEach(group -> group.get(0).callback.messageReceived(payload, 0));
        }
        return CompletableFuture.completedFuture(null);
    }

    private void deliver(String topic, long number, byte[] payload, long timestamp) {
        byte[] delivered =
                blanks.test(number) ? new byte[payload.length] : damages.test(number) ? payload.clone() : payload;
        if (damages.test(number)) {
            delivered[delivered.length - 1] ^= 1;
        }
        int copies = loses.test(number) ? 0 : duplicates.test(number) ? 2 : 1;
        for (List<Reader> group : readers.getOrDefault(topic, Map.of()).values()) {
            for (int copy = 0; copy < copies; copy++) {
                int partition = partitionOf(number);
                Reader reader = group.get((int) ((namesPartitions ? partition : number + copy) % group.size()));
                if (copy > 0 && copyDelayNanos > 0) {
                    acknowledgements.at(
                            clock.nanoTime() + copyDelayNanos,
                            () -> reader.offer(number, delivered, timestamp, partition));
                } else {
                    reader.offer(number, delivered, timestamp, partition);
                }
            }
        }
    }

    @Override
    public void close() {
        acknowledgements.close();
        SYSTEMS.remove(id);
    }

    /** Is told what really happens to each message, on any thread, with the clock's time. */
    public interface Observer {
        default void sent(long number, long nanos) {}

        default void acknowledged(long number, long nanos) {}

        default void delivered(long number, String subscription, long nanos) {}

        default void resumed(long nanos) {}
    }

    private final class Reader implements BenchmarkConsumer, Pausable, ReportsLag {
        private final String subscription;
        private final ConsumerCallback callback;
        private final Agenda deliveries = new Agenda(clock);
        private final List<Runnable> held = new ArrayList<>();
        private final AtomicLong neverRead = new AtomicLong();
        private final boolean first = readers.isEmpty();
        private boolean paused;
        private long readyAtNanos = clock.nanoTime();
        private long offset;

        Reader(String subscription, ConsumerCallback callback) {
            this.subscription = subscription;
            this.callback = callback;
        }

        synchronized void offer(long number, byte[] payload, long timestamp, int partition) {
            if (paused) {
                held.add(() -> offer(number, payload, timestamp, partition));
                return;
            }
            if (first && firstConsumersRate == 0) {
                neverRead.incrementAndGet();
                return;
            }
            long at = offset++;
            readyAtNanos = Math.max(readyAtNanos, clock.nanoTime())
                    + (long) (1e9 / (first ? Math.min(readRate, firstConsumersRate) : readRate));
            double second = (readyAtNanos - firstNanos) / 1e9;
            if (subscription.equals(firstSubscription)
                    && second >= readsPauseFromSeconds
                    && second < readsPauseUntilSeconds) {
                readyAtNanos = firstNanos + (long) (readsPauseUntilSeconds * 1e9);
            }
            deliveries.at(readyAtNanos, () -> {
                if (clock.nanoTime() - firstNanos >= consumerHangsAtSeconds * 1e9 || partition == stuckPartition) {
                    neverRead.incrementAndGet();
                    return;
                }
                observer.delivered(number, subscription, clock.nanoTime());
                if (namesPartitions) {
                    ((PartitionedCallback) callback)
                            .messageReceived(ByteBuffer.wrap(payload), timestamp, partition, at);
                } else {
                    callback.messageReceived(payload, timestamp);
                }
            });
        }

        @Override
        public OptionalLong lag() {
            return OptionalLong.of(neverRead.get());
        }

        @Override
        public synchronized void pause() {
            paused = true;
        }

        @Override
        public synchronized void resume() {
            observer.resumed(clock.nanoTime());
            paused = false;
            held.forEach(Runnable::run);
            held.clear();
        }

        @Override
        public void close() {
            onConsumerClose.run();
            deliveries.close();
            openClients.decrementAndGet();
        }
    }
}
