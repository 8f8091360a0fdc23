package io.openmessaging.benchmark.testkit;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.spi.PartitionedCallback;
import io.openmessaging.benchmark.spi.Pausable;
import io.openmessaging.benchmark.spi.Seat;
import io.openmessaging.benchmark.spi.Seated;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The consumers of one subscription, and what they have delivered. */
final class Reader {
    private final List<BenchmarkConsumer> consumers = new CopyOnWriteArrayList<>();
    private final List<Delivery> deliveries = new ArrayList<>();
    private boolean blocked;

    List<BenchmarkConsumer> consumers() {
        return consumers;
    }

    ConsumerCallback callback(Seat seat) {
        return new Callback(seat);
    }

    synchronized List<Delivery> deliveries() {
        return List.copyOf(deliveries);
    }

    long missing(int from, int to) {
        Set<Integer> arrived = deliveries().stream().map(Delivery::number).collect(Collectors.toSet());
        return IntStream.range(from, to)
                .filter(number -> !arrived.contains(number))
                .count();
    }

    /** As the engine does it: consumers that cannot pause are held in their callbacks. */
    void pause() {
        block(!consumers.stream().allMatch(Pausable.class::isInstance));
        pausable().forEach(Pausable::pause);
    }

    void resume() {
        block(false);
        pausable().forEach(Pausable::resume);
    }

    synchronized void block(boolean block) {
        blocked = block;
        notifyAll();
    }

    private Stream<Pausable> pausable() {
        return consumers.stream().filter(Pausable.class::isInstance).map(Pausable.class::cast);
    }

    private synchronized void take(Delivery delivery) {
        try {
            while (blocked) {
                wait();
            }
            deliveries.add(delivery);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private final class Callback implements PartitionedCallback, Seated {
        private final Seat seat;

        Callback(Seat seat) {
            this.seat = seat;
        }

        @Override
        public Optional<Seat> seat() {
            return Optional.of(seat);
        }

        @Override
        public void messageReceived(byte[] payload, long publishTimestamp) {
            messageReceived(ByteBuffer.wrap(payload), publishTimestamp);
        }

        @Override
        public void messageReceived(ByteBuffer payload, long publishTimestamp) {
            messageReceived(payload, publishTimestamp, -1, 0);
        }

        @Override
        public void messageReceived(ByteBuffer payload, long publishTimestamp, int partition, long offset) {
            take(Delivery.of(payload, publishTimestamp, partition, offset));
        }
    }
}
