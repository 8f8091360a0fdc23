package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import io.openmessaging.benchmark.spi.OutgoingBatch;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32C;

/**
 * The checksum of a template's copy, from the patched bytes alone. A record's head, up to the end of its stamp, is read
 * anew; its tail never changes. They are joined by crc(a + b) = crc(a) x^bits(b) + crc(b). Immutable.
 */
final class PatchedChecksum {
    /** Below this, reading a whole payload is quicker than skipping it. */
    static final int PAYS_FROM_BYTES = 1024;

    private final int[] tailAt;
    private final int[] endAt;
    private final Shift[] pastHead;
    private final Shift pastTail;

    PatchedChecksum(int[] valueAt, int[] endAt) {
        this.endAt = endAt;
        tailAt = new int[endAt.length];
        pastHead = new Shift[endAt.length];
        Map<Integer, Shift> byLength = new HashMap<>();
        for (int i = 0; i < endAt.length; i++) {
            tailAt[i] = valueAt[i] + OutgoingBatch.MAX_STAMP_BYTES;
            pastHead[i] = byLength.computeIfAbsent(tailAt[i] - headAt(i), Shift::new);
        }
        pastTail = new Shift(endAt[0] - tailAt[0]);
    }

    /** The checksum of each record's tail in one copy. */
    int[] tails(ByteBuffer batch, int records) {
        ByteBuffer view = batch.duplicate();
        CRC32C crc = new CRC32C();
        int[] tails = new int[records];
        Arrays.setAll(tails, i -> checksum(crc, view, tailAt[i], endAt[i]));
        return tails;
    }

    int of(ByteBuffer batch, int records, int[] tailChecksums) {
        ByteBuffer view = batch.duplicate();
        CRC32C crc = new CRC32C();
        int sum = 0;
        for (int i = 0; i < records; i++) {
            sum = pastHead[i].apply(sum) ^ checksum(crc, view, headAt(i), tailAt[i]);
            sum = pastTail.apply(sum) ^ tailChecksums[i];
        }
        return sum;
    }

    /** The first head takes in the batch's header. */
    private int headAt(int record) {
        return record == 0 ? RecordFormat.ATTRIBUTES : endAt[record - 1];
    }

    private static int checksum(CRC32C crc, ByteBuffer view, int from, int to) {
        crc.reset();
        crc.update(view.limit(to).position(from));
        return (int) crc.getValue();
    }

    /** Multiplies a checksum by x^bits, a byte at a time. The highest bit stands for x^0. */
    private static final class Shift {
        private static final int CASTAGNOLI = 0x82F63B78;

        private final int[] products = new int[Integer.BYTES << Byte.SIZE];

        Shift(int bytes) {
            int power = Integer.MIN_VALUE;
            for (long bit = 0; bit < (long) Byte.SIZE * bytes; bit++) {
                power = timesX(power);
            }
            for (int bit = Integer.SIZE - 1; bit >= 0; bit--, power = timesX(power)) {
                for (int value = 0; value < 256; value++) {
                    products[bit / Byte.SIZE * 256 + value] ^= power * (value >>> (bit % Byte.SIZE) & 1);
                }
            }
        }

        private static int timesX(int polynomial) {
            return (polynomial >>> 1) ^ (CASTAGNOLI * (polynomial & 1));
        }

        int apply(int sum) {
            return products[sum & 255]
                    ^ products[256 + (sum >>> 8 & 255)]
                    ^ products[512 + (sum >>> 16 & 255)]
                    ^ products[768 + (sum >>> 24)];
        }
    }
}
