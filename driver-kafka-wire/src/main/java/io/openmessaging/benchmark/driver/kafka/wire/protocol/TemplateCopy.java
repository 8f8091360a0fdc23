package io.openmessaging.benchmark.driver.kafka.wire.protocol;

import java.nio.ByteBuffer;
import java.util.function.IntToLongFunction;

/** A copy of a template's start, which is patched and sent again and again. One thread at a time may use it. */
public final class TemplateCopy {
    private final BatchTemplate template;
    private final EncodedBatch batch;
    private final int[] tailChecksums;

    /** Records beyond this still have the template's time delta. */
    private int timed;

    TemplateCopy(BatchTemplate template, EncodedBatch batch, int capacity) {
        this.template = template;
        this.batch = batch;
        tailChecksums = template.tailChecksums(batch.bytes(), capacity);
    }

    public EncodedBatch batch() {
        return batch;
    }

    /** Makes this a batch of that many records, whose timestamps never fall. */
    public void fill(int records, IntToLongFunction timestamps) {
        long first = timestamps.applyAsLong(0);
        long last = timestamps.applyAsLong(records - 1);
        batch.describe(records, template.bytes(records), template.baseTimestamp(first), last, 0);
        ByteBuffer bytes = batch.bytes();
        if (first == last) {
            for (; timed > 0; timed--) {
                template.putTime(bytes, timed - 1, 0);
            }
        } else {
            for (int i = 0; i < records; i++) {
                template.putTime(bytes, i, (int) (timestamps.applyAsLong(i) - first));
            }
            timed = Math.max(timed, records);
        }
    }

    public void putKey(int record, byte[] key) {
        template.putKey(batch.bytes(), record, key);
    }

    /** For when all is patched. */
    public void checksumRecords() {
        batch.checksumIs(template.checksum(batch.bytes(), batch.count(), tailChecksums));
    }
}
