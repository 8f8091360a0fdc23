package io.openmessaging.benchmark.load.send;

import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.load.Pacer;
import io.openmessaging.benchmark.spi.BatchProducer;
import java.util.Arrays;

/** Groups one sender's schedule into batches: whose turn is next, when, and with which messages. */
final class BatchSchedule {
    private static final long NEVER = Order.UNLIMITED;

    private final Pacer pacer;
    private final int maxMessages;
    private final long lingerNanos;
    /** By slot: the messages taken, and when the next batch is ready. */
    private final long[] taken;

    private final long[] readyNanos;
    /** By slot, flat out only: a batch that is not full, and lingers. */
    private final int[] held;
    /** By slot: its window, or its producer, is full. */
    private final boolean[] aside;

    /** A tournament of the slots, which are its second half: each place has the one of two below it that goes first. */
    private final int[] winners;

    private long untilNanos = NEVER;

    BatchSchedule(Pacer pacer, int slots, BatchProducer.Batching batching) {
        this.pacer = pacer;
        this.maxMessages = batching.maxMessages();
        this.lingerNanos = batching.linger().toNanos();
        this.taken = new long[slots];
        this.held = new int[slots];
        this.aside = new boolean[slots];
        this.readyNanos = new long[slots];
        Arrays.setAll(readyNanos, slot -> nextReady(slot, pacer.dueNanos(0, slot)));
        this.winners = new int[2 * slots];
        Arrays.setAll(winners, place -> place - slots);
        playAll();
    }

    /** The slot whose batch is ready first; negative when none that has room has more due before the end. */
    int next(long endNanos) {
        if (endNanos != untilNanos) {
            untilNanos = endNanos;
            Arrays.setAll(readyNanos, slot -> held[slot] > 0 ? readyNanos[slot] : nextReady(slot, readyNanos[slot]));
            playAll();
        }
        return turnNanos(winners[1]) == NEVER ? -1 : winners[1];
    }

    private void playAll() {
        for (int place = taken.length - 1; place > 0; place--) {
            play(place);
        }
    }

    private void changed(int slot) {
        for (int place = (taken.length + slot) / 2; place > 0; place /= 2) {
            play(place);
        }
    }

    private void play(int place) {
        int left = winners[2 * place];
        int right = winners[2 * place + 1];
        winners[place] = goesBefore(left, right) ? left : right;
    }

    private boolean goesBefore(int slot, int other) {
        if (turnNanos(slot) != turnNanos(other)) {
            return turnNanos(slot) < turnNanos(other);
        }
        return taken[slot] == taken[other] ? slot < other : taken[slot] < taken[other];
    }

    private long turnNanos(int slot) {
        return aside[slot] ? NEVER : readyNanos[slot];
    }

    void setAside(int slot) {
        aside[slot] = true;
        changed(slot);
    }

    void readmit(int slot) {
        aside[slot] = false;
        changed(slot);
    }

    /** The last batch does not linger past the end. */
    long readyNanos(int slot) {
        return Math.min(readyNanos[slot], untilNanos);
    }

    /** The size of the slot's batch if it left now, with that much room in its window. */
    int size(int slot, long nowNanos, long room) {
        if (held[slot] > 0) {
            return held[slot];
        }
        long due = pacer.flatOut()
                ? (nowNanos < untilNanos ? pacer.count() : 0)
                : pacer.dueBefore(Math.min(nowNanos + 1, untilNanos));
        return (int) Math.max(0, Math.min(share(due, slot) - taken[slot], Math.min(room, maxMessages)));
    }

    /** Flat out, a batch that is not full lingers as any other does. Returns whether this one now does. */
    boolean holdsBack(int slot, int size, long nowNanos) {
        if (!pacer.flatOut() || size == maxMessages || lingerNanos == 0 || held[slot] > 0) {
            return false;
        }
        held[slot] = size;
        readyNanos[slot] = nowNanos + lingerNanos;
        changed(slot);
        return true;
    }

    /** Takes the slot's next messages, to be sent now. With none, flat out, the slot is done. */
    BatchTimes take(int slot, int size, long nowNanos) {
        long opened =
                !pacer.flatOut() ? nowNanos - lingerNanos : held[slot] > 0 ? readyNanos[slot] - lingerNanos : nowNanos;
        BatchTimes times = new BatchTimes(pacer, slot, taken[slot], opened);
        taken[slot] += size;
        held[slot] = 0;
        readyNanos[slot] = nextReady(slot, nowNanos);
        changed(slot);
        return times;
    }

    private long nextReady(int slot, long flatOutNanos) {
        long left = share(pacer.count(), slot) - taken[slot];
        long first = pacer.flatOut() ? flatOutNanos : pacer.dueNanos(taken[slot], slot);
        if (left == 0 || first >= untilNanos) {
            return NEVER;
        }
        if (pacer.flatOut()) {
            return first;
        }
        long full = left < maxMessages ? NEVER : pacer.dueNanos(taken[slot] + maxMessages - 1, slot);
        return Math.min(first + lingerNanos, full);
    }

    /** How many of the sender's first messages are this slot's. */
    private long share(long messages, int slot) {
        return messages / taken.length + (slot < messages % taken.length ? 1 : 0);
    }
}
