package io.openmessaging.benchmark.load.receive;

/**
 * Messages that arrived together, with consecutive offsets and sequence numbers and all else alike but their due
 * times, and so can be counted as one. Flat out, a whole batch is one streak.
 */
final class ConsecutiveMessages {
    final long arrivalNanos;
    final int partition;
    int count;
    int size;
    long offset;
    long timestamp;

    /** The first word of the first message's stamp, and the second word of the last one's. 0 without stamps. */
    long first;

    long second;

    /** How many of the messages have had their latency recorded. The others were due at the same time. */
    int timed;

    ConsecutiveMessages(long arrivalNanos, int partition) {
        this.arrivalNanos = arrivalNanos;
        this.partition = partition;
    }

    void start(long firstWord, long secondWord, int messageSize, long messageOffset, long messageTimestamp) {
        count = 1;
        timed = 0;
        size = messageSize;
        offset = messageOffset;
        timestamp = messageTimestamp;
        first = firstWord;
        second = secondWord;
    }

    boolean goesOnWith(int messageSize, long messageOffset, long messageTimestamp) {
        return count > 0 && messageTimestamp == timestamp && messageSize == size && messageOffset == offset + count;
    }
}
