package io.openmessaging.benchmark.driver.kafka.capture;

import java.util.List;

/**
 * How full a producer's batches get, when messages arrive at random. Each batch has 61 bytes of its own and is
 * compressed alone, so this decides the bytes on disk and the brokers' work.
 *
 * @param rates of one producer to one topic, in each interval of the watch
 * @param spread the partitions on one broker that a producer fills side by side: 1 without keys
 * @param brokers those that it fills batches for side by side: 1 without keys
 */
record Batching(List<Double> rates, double spread, int brokers) {
    /** The producer's clock counts whole milliseconds, and its sender takes a moment to wake. */
    private static final double LATE_MILLIS = 0.3;

    /** Once one batch has lingered, all that are bound for its broker go with it. */
    double messagesPerBatch(int lingerMillis) {
        double messages = 0;
        double batches = 0;
        for (double rate : rates) {
            double joining = rate / brokers * (lingerMillis + LATE_MILLIS) / 1000;
            double filled = 1 + (spread - 1) * -Math.expm1(-joining / spread);
            messages += rate;
            batches += rate * filled / (1 + joining);
        }
        return batches == 0 ? 1 : messages / batches;
    }

    /** The {@code linger.ms}, up to a limit, whose batches come nearest to this many messages. */
    int lingerFor(double messagesPerBatch, int limitMillis) {
        int linger = 0;
        while (linger < limitMillis && messagesPerBatch(linger) + messagesPerBatch(linger + 1) < 2 * messagesPerBatch) {
            linger++;
        }
        return linger;
    }
}
