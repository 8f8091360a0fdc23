package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.spi.IncomingBatch;

/**
 * Consecutive messages of a batch that differ only in their offsets and sequence numbers, and so can be recorded as
 * one. Flat out, a whole batch is one streak.
 */
final class Streak {
    int count;
    int size;
    long offset;
    long timestamp;
    /** The first two words of the first message's stamp. */
    long first;

    long second;

    Streak(int count, int size, long offset, long timestamp) {
        this.count = count;
        this.size = size;
        this.offset = offset;
        this.timestamp = timestamp;
    }

    void start(IncomingBatch batch, long firstWord, long secondWord) {
        count = 1;
        size = batch.size();
        offset = batch.offset();
        timestamp = batch.timestamp();
        first = firstWord;
        second = secondWord;
    }

    boolean goesOnWith(IncomingBatch batch, long firstWord, long secondWord, boolean stamped) {
        return count > 0
                && secondWord == second
                && (!stamped || firstWord == first + count)
                && batch.timestamp() == timestamp
                && batch.size() == size
                && batch.offset() == offset + count;
    }
}
