package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.driver.kafka.client.ClientEvents;
import io.openmessaging.benchmark.driver.kafka.usage.ClientCounters;
import io.openmessaging.benchmark.driver.kafka.wire.network.BrokerConnection;
import io.openmessaging.benchmark.driver.kafka.wire.network.ClientConnections;
import io.openmessaging.benchmark.driver.kafka.wire.network.ClientNetwork;
import io.openmessaging.benchmark.driver.kafka.wire.network.EventLoop;
import io.openmessaging.benchmark.driver.kafka.wire.network.TopicLeaders;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.FetchCalls;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.FetchedRecords;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Pausable;
import io.openmessaging.benchmark.spi.ReportsLag;
import io.openmessaging.benchmark.spi.Seat;
import io.openmessaging.benchmark.spi.Seated;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.errors.OffsetOutOfRangeException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/** Reads the partitions that its seat gives it, on a thread and connections of its own. It joins no group. */
final class WireConsumer implements BenchmarkConsumer, Pausable, ReportsLag, ClientCounters, ClientConnections.Client {
    private static final String FETCH = "fetch";
    private static final long UNKNOWN = -1;

    private final EventLoop loop;
    private final ClientConnections network;
    private final FetchCalls calls;
    private final FetchedRecords records;
    private final StartOffsets startOffsets;
    private final ClientEvents events;
    private final long backoffNanos;
    private final long replicaNanos;
    private final Map<Integer, Place> places = new LinkedHashMap<>();
    private final CompletableFuture<Boolean> opened = new CompletableFuture<>();
    private volatile long lag = UNKNOWN;
    private volatile boolean paused;
    private volatile boolean closed;

    WireConsumer(
            ClientNetwork shared,
            ConsumerConfig config,
            Seat seat,
            FetchedRecords records,
            StartOffsets startOffsets,
            WireProbe probe) {
        this.records = records;
        this.startOffsets = startOffsets;
        events = probe.events;
        paused = startOffsets.paused();
        backoffNanos = TimeUnit.MILLISECONDS.toNanos(config.getLong(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG));
        replicaNanos = TimeUnit.MILLISECONDS.toNanos(config.getLong(ConsumerConfig.METADATA_MAX_AGE_CONFIG));
        TopicLeaders topic = shared.topic(startOffsets.topic());
        List<Integer> own = IntStream.range(0, topic.partitions())
                .filter(seat::takes)
                .boxed()
                .toList();
        startOffsets.of(own).forEach((partition, offset) -> places.put(partition, new Place(partition, offset)));
        loop = new EventLoop("wire-consumer");
        network =
                new ClientConnections(shared, topic, loop, config.getString(ConsumerConfig.CLIENT_ID_CONFIG), 1, this);
        calls = new FetchCalls(network, config, probe.consumersHeld);
    }

    static Seat seatOf(ConsumerCallback callback) {
        return (callback instanceof Seated seated ? seated.seat() : Optional.<Seat>empty())
                .orElseThrow(() -> new BenchmarkException("The wire driver's consumers must be told their partitions,"
                        + " which OMB's coordinator does not do; run it with bin/benchmark"));
    }

    /** Returns when the consumer is connected, and will see whatever is sent from now on. */
    void open() {
        network.start();
        try {
            Opening.await(opened, network);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public void work() {
        if (!opened.isDone() && !network.connect(places::containsKey)) {
            return;
        }
        opened.complete(true);
        if (paused || closed) {
            places.values().forEach(place -> place.current = false);
        } else {
            fetch();
        }
        measureLag();
    }

    @Override
    public void refused(KafkaException cause) {
        if (!opened.completeExceptionally(cause)) {
            events.failed(FETCH, cause);
        }
    }

    @Override
    public void stopped(BenchmarkException cause) {
        lag = UNKNOWN;
        if (!opened.completeExceptionally(cause) && !opened.isCompletedExceptionally() && !closed) {
            events.failed(FETCH, cause);
        }
    }

    private void fetch() {
        Map<BrokerConnection, Map<Integer, Long>> offsets = new HashMap<>();
        long now = System.nanoTime();
        for (Place place : places.values()) {
            Node source = sourceOf(place, now);
            if (source == null) {
                place.current = false;
                network.findLeaders();
            } else if (place.notBeforeNanos - now > 0) {
                network.workAt(place.notBeforeNanos);
            } else if (!place.asked && !network.isBusy(source)) {
                BrokerConnection broker = network.ready(source, now);
                if (broker == null) {
                    place.current = false;
                } else {
                    place.asked = true;
                    offsets.computeIfAbsent(broker, unused -> new LinkedHashMap<>())
                            .put(place.partition, place.offset);
                }
            }
        }
        offsets.forEach((broker, wanted) -> calls.fetch(broker, wanted, answer -> take(wanted.keySet(), answer)));
    }

    /** The replica that the leader named for this consumer's rack, for as long as Kafka's consumer would keep to it. */
    private @Nullable Node sourceOf(Place place, long now) {
        Node replica = place.replica == FetchCalls.NO_REPLICA || now - place.replicaSinceNanos > replicaNanos
                ? null
                : network.topic().replica(place.partition, place.replica);
        if (replica != null) {
            return replica;
        }
        place.replica = FetchCalls.NO_REPLICA;
        return network.topic().leader(place.partition);
    }

    private void take(Set<Integer> asked, FetchCalls.Answer answer) {
        for (int partition : asked) {
            place(partition).asked = false;
            place(partition).current = true;
        }
        KafkaException failure = answer.failure();
        if (failure != null) {
            asked.forEach(partition -> backOff(place(partition), failure));
        }
        for (FetchCalls.Part part : answer.parts()) {
            Place place = place(part.partition());
            if (part.failure() != null) {
                backOff(place, part.failure());
                continue;
            }
            place.endOffset = part.endOffset();
            if (part.replica() != FetchCalls.NO_REPLICA) {
                prefer(place, part.replica());
            }
            // What came during a pause is fetched again after it.
            if (!paused && !closed) {
                place.offset = records.deliver(part.records(), place.partition, place.offset);
            }
        }
    }

    private void prefer(Place place, int replica) {
        place.replica = replica;
        place.replicaSinceNanos = System.nanoTime();
        if (network.topic().replica(place.partition, replica) == null) {
            // The leader would name it again at once.
            place.notBeforeNanos = place.replicaSinceNanos + backoffNanos;
            network.findLeaders();
        }
    }

    private void backOff(Place place, KafkaException failure) {
        boolean fromLeader = place.replica == FetchCalls.NO_REPLICA;
        place.replica = FetchCalls.NO_REPLICA;
        place.current = false;
        place.notBeforeNanos = System.nanoTime() + backoffNanos;
        if (failure instanceof OffsetOutOfRangeException) {
            if (fromLeader) {
                startAgain(place);
            }
        } else if (failure instanceof RetriableException) {
            network.findLeaders();
        } else {
            events.failed(FETCH, failure);
        }
    }

    /** Retention deleted what was unread, which the delivery check reports. */
    private void startAgain(Place place) {
        try {
            place.offset = Objects.requireNonNull(
                    startOffsets.of(List.of(place.partition)).get(place.partition));
        } catch (BenchmarkException e) {
            events.failed(FETCH, e);
        }
    }

    private void measureLag() {
        long sum = 0;
        for (Place place : places.values()) {
            if (!place.current) {
                lag = UNKNOWN;
                return;
            }
            sum += Math.max(0, place.endOffset - place.offset);
        }
        lag = sum;
    }

    private Place place(int partition) {
        return Objects.requireNonNull(places.get(partition));
    }

    @Override
    public Map<Integer, Long> exchanged() {
        return network.exchanged();
    }

    @Override
    public OptionalLong lag() {
        long known = lag;
        return known == UNKNOWN || paused ? OptionalLong.empty() : OptionalLong.of(known);
    }

    @Override
    public void pause() {
        paused = true;
        network.wakeUp();
    }

    @Override
    public void resume() {
        paused = false;
        network.wakeUp();
    }

    @Override
    public void close() {
        closed = true;
        loop.close();
    }

    /** How far one partition has been read. */
    private static final class Place {
        final int partition;
        long offset;
        long endOffset;
        long notBeforeNanos = System.nanoTime();
        int replica = FetchCalls.NO_REPLICA;
        long replicaSinceNanos;
        boolean asked;

        /** Whether the last word on the end offset can be trusted. */
        boolean current;

        Place(int partition, long offset) {
            this.partition = partition;
            this.offset = offset;
        }
    }
}
