package io.openmessaging.benchmark.load.send;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;

/**
 * A sender's producers, by slot, in the order of their next messages. Those that keep step go round a ring, at a
 * constant cost; only those that have stood aside are sorted.
 */
final class ProducerRotation {
    private final long[] rounds;
    private final int[] ring;
    private final PriorityQueue<Integer> behind;
    private int head;
    private int inRing;
    /** The place in the schedule of the ring's last. */
    private long lastPlace;

    ProducerRotation(int slots) {
        rounds = new long[slots];
        ring = new int[slots];
        behind = new PriorityQueue<>(Comparator.comparingLong(this::place));
        Arrays.setAll(ring, slot -> slot);
        inRing = slots;
        lastPlace = slots - 1L;
    }

    /** Removes the slot whose message comes first; negative when there is none. */
    int take() {
        if (!behind.isEmpty() && (inRing == 0 || place(behind.element()) < place(ring[head]))) {
            return behind.remove();
        }
        if (inRing == 0) {
            return -1;
        }
        int slot = ring[head];
        head = wrap(head + 1);
        inRing--;
        return slot;
    }

    /** Puts back a slot that was taken. */
    void put(int slot) {
        long place = place(slot);
        if (inRing == 0 || place > lastPlace) {
            ring[wrap(head + inRing++)] = slot;
            lastPlace = place;
        } else {
            behind.add(slot);
        }
    }

    /** Puts back a slot that was taken, and has sent. */
    void advance(int slot) {
        rounds[slot]++;
        put(slot);
    }

    /** How many messages the slot has sent. */
    long round(int slot) {
        return rounds[slot];
    }

    /** How many of the sender's messages are scheduled before the slot's next. */
    long place(int slot) {
        return rounds[slot] * ring.length + slot;
    }

    private int wrap(int index) {
        return index < ring.length ? index : index - ring.length;
    }
}
