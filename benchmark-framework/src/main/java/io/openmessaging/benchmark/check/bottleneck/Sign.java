package io.openmessaging.benchmark.check.bottleneck;

import io.openmessaging.benchmark.result.Bottleneck.Limit;

/**
 * A resource that is full, or may be.
 *
 * @param percent how full, to put the worst first
 * @param what its name, such as "broker-2's disk nvme1n1"
 */
record Sign(Limit limit, Weight weight, double percent, String what, String figures) {
    static final double FULL_PERCENT = 90;
    static final double NEAR_PERCENT = 75;

    enum Weight {
        /** It has no more to give. */
        FULL,
        /** Work waits for it, but it may itself be waiting for something that is full. */
        SYMPTOM,
        /** Busy, which proves nothing. */
        SUSPECT;

        /** Of a resource that is at least nearly full. */
        static Weight of(double percent) {
            return percent >= FULL_PERCENT ? FULL : SUSPECT;
        }
    }

    String phrase() {
        return what + " (" + figures + ")";
    }
}
