package io.openmessaging.benchmark.driver.kafka.wire.batch;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.Codec;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;
import io.openmessaging.benchmark.driver.kafka.wire.protocol.KeyPartitions;
import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.spi.OutgoingBatch;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What all of a worker's producers send: their keys, and the batches that are made of their messages. Thread-safe. */
public final class BatchSource {
    private final List<byte[]> keys;
    private final Map<Integer, int[]> partitionsOfKeys = new ConcurrentHashMap<>();
    private final Codec codec;
    private final BatchMaker maker;
    private final BatchPool<EncodedBatch> scratch;
    private final BatchPool<EncodedBatch> compressed;
    private final HeldBytes held;

    /** Takes a batch that is ready to be numbered and sent. */
    public interface Taker {
        /** {@code release} is owed once no request holds the batch. */
        void take(int from, EncodedBatch batch, int plainBytes, Runnable release);
    }

    public BatchSource(BatchProducer.Content content, BatchLimits given, Codec codec, BatchMemory memory) {
        this.codec = codec;
        keys = content.keys().stream()
                .map(key -> key.getBytes(StandardCharsets.UTF_8))
                .toList();
        BatchMemory plain = codec.compresses() ? BatchMemory.HEAP : memory;
        BatchLimits limits = codec.compresses() ? given.beforeCompression() : given;
        byte[] key = keys.isEmpty() ? null : keys.get(0);
        maker = content.payloads().isEmpty()
                ? new WrittenBatches(content.meanBytes() + (key == null ? 0 : key.length), limits, plain)
                : new PatchedBatches(content.payloads(), key, limits, plain);
        scratch = new BatchPool<>(new BlankBatches(BatchMemory.HEAP), 1 << 30, limits.heldBytes());
        compressed = new BatchPool<>(new BlankBatches(memory), 1 << 30, limits.heldBytes());
        held = new HeldBytes(limits.heldBytes());
    }

    /** How many messages fill a batch. */
    public int capacity() {
        return maker.capacity();
    }

    /** By key; empty without keys. Not to be changed. */
    public int[] partitionsOfKeys(int partitions) {
        return partitionsOfKeys.computeIfAbsent(
                partitions,
                unused -> keys.stream()
                        .mapToInt(key -> KeyPartitions.of(key, partitions))
                        .toArray());
    }

    /** As {@link BatchProducer#lacksRoom}, for all producers together. */
    public boolean lacksRoom(Runnable onRoom) {
        return held.lacksRoom(onRoom);
    }

    /** Makes batches of consecutive messages, at most {@link #capacity}. {@code keyOf} is by message, or null. */
    public void make(OutgoingBatch messages, int from, int count, int @Nullable [] keyOf, Taker taker) {
        maker.make(messages, from, count, keyOf == null ? null : message -> keys.get(keyOf[message]), plain -> {
            int plainBytes = plain.batch().size();
            MadeBatch made = codec.compresses() ? compress(plain) : plain;
            made.checksum().run();
            int size = made.batch().size();
            held.add(size);
            taker.take(made.from(), made.batch(), plainBytes, () -> {
                made.release().run();
                held.add(-size);
            });
        });
    }

    /** The limits count a batch's size, so it must not wait in a buffer that was made for the codec's worst case. */
    private MadeBatch compress(MadeBatch plain) {
        BatchPool<EncodedBatch>.Shelf roomy =
                scratch.shelf(Codec.bound(plain.batch().size()));
        EncodedBatch output = roomy.take();
        codec.compress(plain.batch(), output);
        plain.release().run();
        BatchPool<EncodedBatch>.Shelf shelf = compressed.shelf(output.size());
        EncodedBatch packed = shelf.take();
        packed.copy(output);
        roomy.release(output);
        return new MadeBatch(plain.from(), packed, packed::checksumRecords, () -> shelf.release(packed));
    }

    /** Empty where each message is made anew. */
    public OptionalLong distinctPayloads() {
        return maker instanceof PatchedBatches patched
                ? OptionalLong.of(patched.distinctPayloads())
                : OptionalLong.empty();
    }
}
