package io.openmessaging.benchmark.load.send;

import io.openmessaging.benchmark.load.Pacer;

/**
 * When each message of a batch was due, and when it counts as sent. Lingering is the client's work, as it is when a
 * driver lingers by itself: a message counts as sent when it was due, and is late by what it waited beyond the linger.
 *
 * @param round the first message's
 * @param openedNanos no message counts as sent before this; flat out, all are due then
 */
record BatchTimes(Pacer pacer, int slot, long round, long openedNanos) {
    /** Whether all messages have the same times. */
    boolean alike() {
        return pacer.flatOut();
    }

    long dueNanos(int message) {
        return alike() ? openedNanos : pacer.dueNanos(round + message, slot);
    }

    long sentNanos(long dueNanos) {
        return Math.max(dueNanos, openedNanos);
    }
}
