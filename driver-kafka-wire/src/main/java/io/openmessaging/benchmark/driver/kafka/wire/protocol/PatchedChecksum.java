package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import io.openmessaging.benchmark.spi.OutgoingBatch;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32C;

/**
 * The checksum of a template copy's records, from the patched bytes alone. A record's head, up to the end of its stamp, is read
 * anew; its tail never changes. Immutable.
 */
final class PatchedChecksum {
    /** Below this, reading a whole payload is quicker than skipping it. */
    static final int PAYS_FROM_BYTES = 1024;

    private final int[] tailAt;
    private final int[] endAt;
    private final ChecksumAlgebra.Shift[] pastHead;
    private final ChecksumAlgebra.Shift pastTail;

    PatchedChecksum(int[] valueAt, int[] endAt) {
        this.endAt = endAt;
        tailAt = new int[endAt.length];
        pastHead = new ChecksumAlgebra.Shift[endAt.length];
        Map<Integer, ChecksumAlgebra.Shift> byLength = new HashMap<>();
        for (int i = 0; i < endAt.length; i++) {
            tailAt[i] = valueAt[i] + OutgoingBatch.MAX_STAMP_BYTES;
            pastHead[i] = byLength.computeIfAbsent(tailAt[i] - headAt(i), ChecksumAlgebra.Shift::new);
        }
        pastTail = new ChecksumAlgebra.Shift(endAt[0] - tailAt[0]);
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

    private int headAt(int record) {
        return record == 0 ? RecordFormat.RECORDS : endAt[record - 1];
    }

    private static int checksum(CRC32C crc, ByteBuffer view, int from, int to) {
        crc.reset();
        crc.update(view.limit(to).position(from));
        return (int) crc.getValue();
    }
}
