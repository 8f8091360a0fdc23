package io.openmessaging.benchmark.planted;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.spi.PartitionedCallback;
import io.openmessaging.benchmark.spi.PollCallback;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capability.Capability;
import io.openmessaging.benchmark.spi.capability.Capable;
import io.openmessaging.benchmark.spi.capability.HeaderProducer;
import io.openmessaging.benchmark.spi.capability.MessageHeader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Takes headers and tombstones through a planted system that names partitions, with the stamp's header before the payload. */
public class HeaderDriver extends PlantedDriver implements Capable {
    /** The header, and in the last byte its length. */
    private static final int FRONT = 32;

    @Override
    public Set<Capability> capabilities(Settings file) {
        return Set.of(Capability.HEADERS, Capability.TOMBSTONES);
    }

    /** Otherwise they arrive as empty payloads. */
    protected boolean keepsTombstones() {
        return true;
    }

    /** Sees each message that takes headers, probes included. */
    protected void sending(Optional<String> key, byte[] payload, List<MessageHeader> headers) {}

    @Override
    public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
        return super.createProducer(topic).thenApply(Packing::new);
    }

    @Override
    public CompletableFuture<BenchmarkConsumer> createConsumer(
            String topic, String subscription, ConsumerCallback callback) {
        return super.createConsumer(topic, subscription, new Unpacking((PollCallback) callback, keepsTombstones()));
    }

    private final class Packing implements BenchmarkProducer, HeaderProducer {
        private final BenchmarkProducer producer;

        Packing(BenchmarkProducer producer) {
            this.producer = producer;
        }

        /** The planted system knows a probe by its first bytes. */
        @Override
        public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
            return send(key, payload, 0, payload);
        }

        @Override
        public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload, List<MessageHeader> headers) {
            sending(key, payload, headers);
            byte[] stamp = headers.stream()
                    .filter(header -> header.name().equals(MessageHeader.STAMP))
                    .map(MessageHeader::value)
                    .findFirst()
                    .orElse(new byte[0]);
            return send(key, stamp, stamp.length, payload == null ? new byte[0] : payload);
        }

        private CompletableFuture<Void> send(Optional<String> key, byte[] front, int length, byte[] payload) {
            return producer.sendAsync(
                    key,
                    ByteBuffer.allocate(FRONT + payload.length)
                            .put(Arrays.copyOf(front, FRONT - 1))
                            .put((byte) length)
                            .put(payload)
                            .array());
        }

        @Override
        public void close() throws Exception {
            producer.close();
        }
    }

    private record Unpacking(PollCallback callback, boolean tombstones) implements PartitionedCallback {
        @Override
        public void messageReceived(byte[] packed, long timestamp) {
            messageReceived(ByteBuffer.wrap(packed), timestamp);
        }

        @Override
        public void messageReceived(ByteBuffer packed, long timestamp) {
            messageReceived(packed, timestamp, -1, 0);
        }

        @Override
        public void messageReceived(ByteBuffer packed, long timestamp, int partition, long offset) {
            callback.polled(partition, new Unpacked(packed, timestamp, offset, tombstones));
        }
    }

    private record Unpacked(ByteBuffer packed, long time, long place, boolean tombstones)
            implements PollCallback.Messages {
        @Override
        public int count() {
            return 1;
        }

        @Override
        public ByteBuffer payload(int index) {
            return packed.slice(FRONT, packed.limit() - FRONT);
        }

        @Override
        public ByteBuffer header(int index) {
            return packed.get(FRONT - 1) == 0 ? null : packed.slice(0, packed.get(FRONT - 1));
        }

        @Override
        public boolean isTombstone(int index) {
            return tombstones;
        }

        @Override
        public long offset(int index) {
            return place;
        }

        @Override
        public long timestamp(int index) {
            return time;
        }
    }
}
