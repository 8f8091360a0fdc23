package io.openmessaging.benchmark.load;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The pool that a worker's senders draw from. Its arrays never change. */
final class Payloads {
    private final byte[][] pool;
    private final int[] bodyChecksums;
    private final @Nullable Stamp stamp;

    Payloads(Traffic traffic) {
        pool = traffic.payloads().isEmpty()
                ? generate(traffic)
                : traffic.payloads().toArray(byte[][]::new);
        Long key = traffic.stampKey();
        stamp = key == null ? null : new Stamp(key);
        bodyChecksums = key == null
                ? new int[0]
                : Arrays.stream(pool)
                        .map(ByteBuffer::wrap)
                        .mapToInt(Stamp::bodyChecksum)
                        .toArray();
    }

    /** As OMB's: random bytes, then zeros. */
    private static byte[][] generate(Traffic traffic) {
        SplittableRandom random = new SplittableRandom(traffic.seed());
        byte[] head = new byte[(int) (traffic.messageSize() * traffic.randomBytesRatio())];
        byte[][] generated = new byte[traffic.poolSize()][];
        for (int i = 0; i < generated.length; i++) {
            random.nextBytes(head);
            generated[i] = Arrays.copyOf(head, traffic.messageSize());
        }
        return generated;
    }

    int largest() {
        return Arrays.stream(pool).mapToInt(payload -> payload.length).max().orElse(0);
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
            int drawn = pool.length == 1 ? 0 : random.nextInt(pool.length);
            if (stamp == null) {
                return pool[drawn];
            }
            byte[] payload = driverCopies ? fillScratch(drawn) : pool[drawn].clone();
            stamp.write(payload, producer, sequence, dueNanos, bodyChecksums[drawn]);
            return payload;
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
