package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.config.Variety;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The pool that a worker's senders draw from. Its arrays never change. */
final class Payloads {
    private final byte[][] pool;
    private final boolean inTurn;
    private final int perSize;
    private final @Nullable WeightedDraw sizeDraw;
    private final int[] bodyChecksums;
    private final int largest;
    private final @Nullable Stamp stamp;

    Payloads(Traffic traffic) {
        List<Variety.Size> sizes = traffic.variety().sizes().isEmpty()
                ? List.of(new Variety.Size(traffic.messageSize(), 1))
                : traffic.variety().sizes();
        inTurn = !traffic.payloads().isEmpty();
        pool = inTurn ? traffic.payloads().toArray(byte[][]::new) : generate(traffic, sizes);
        perSize = pool.length / sizes.size();
        sizeDraw = sizes.size() == 1
                ? null
                : new WeightedDraw(
                        sizes.stream().mapToDouble(Variety.Size::weight).toArray());
        largest = Arrays.stream(pool).mapToInt(payload -> payload.length).max().orElse(0);
        Long key = traffic.stampKey();
        stamp = key == null ? null : new Stamp(key);
        bodyChecksums = key == null
                ? new int[0]
                : Arrays.stream(pool)
                        .map(ByteBuffer::wrap)
                        .mapToInt(Stamp::bodyChecksum)
                        .toArray();
    }

    /** As OMB's: random bytes, then zeros. Each size has an equal part of the pool. */
    private static byte[][] generate(Traffic traffic, List<Variety.Size> sizes) {
        SplittableRandom random = new SplittableRandom(traffic.seed());
        int perSize = Math.max(1, traffic.poolSize() / sizes.size());
        byte[][] generated = new byte[perSize * sizes.size()][];
        for (int i = 0; i < generated.length; i++) {
            int size = sizes.get(i / perSize).bytes();
            byte[] head = new byte[(int) (size * traffic.randomBytesRatio())];
            random.nextBytes(head);
            generated[i] = Arrays.copyOf(head, size);
        }
        return generated;
    }

    int largest() {
        return largest;
    }

    @Nullable
    Stamp stamp() {
        return stamp;
    }

    /** The pool, with each body's checksum in place, so that a batch needs only the rest of its stamps. */
    List<byte[]> forBatches() {
        if (Arrays.stream(pool).anyMatch(payload -> payload.length != largest)) {
            throw new BenchmarkException(
                    "this driver repeats one batch, so it cannot mix message sizes; use one size or another driver");
        }
        if (inTurn && pool.length > 1) {
            throw new BenchmarkException(
                    "this driver repeats one batch, so it cannot send given payloads in turn; use one payload, generated ones or another driver");
        }
        return IntStream.range(0, pool.length).mapToObj(this::withChecksum).toList();
    }

    private byte[] withChecksum(int index) {
        if (stamp == null) {
            return pool[index];
        }
        byte[] payload = pool[index].clone();
        stamp.write(payload, 0, 0, 0, bodyChecksums[index]);
        return payload;
    }

    /** Draws payloads for one thread. */
    final class Source {
        private final SplittableRandom random;
        private byte[] scratch = new byte[0];
        private int inScratch = -1;

        Source(long seed) {
            random = new SplittableRandom(seed);
        }

        /** An array of the message's own, unless the driver copies it or there is no stamp to write. */
        byte[] next(int producer, long sequence, long dueNanos, boolean driverCopies) {
            int drawn = pool.length == 1 ? 0 : draw(sequence);
            if (stamp == null) {
                return pool[drawn];
            }
            byte[] payload = driverCopies ? fillScratch(drawn) : pool[drawn].clone();
            stamp.write(payload, producer, sequence, dueNanos, bodyChecksums[drawn]);
            return payload;
        }

        private int draw(long sequence) {
            if (inTurn) {
                return (int) (sequence % pool.length);
            }
            return (sizeDraw == null ? 0 : sizeDraw.next(random) * perSize) + random.nextInt(perSize);
        }

        private byte[] fillScratch(int drawn) {
            if (drawn != inScratch) {
                if (scratch.length != pool[drawn].length) {
                    scratch = new byte[pool[drawn].length];
                }
                System.arraycopy(pool[drawn], 0, scratch, 0, scratch.length);
                inScratch = drawn;
            }
            return scratch;
        }
    }
}
