package io.openmessaging.benchmark.report.live;

/** A figure that is watched from second to second. */
public enum Track {
    /** Messages acknowledged, or operations completed. */
    RATE(false),
    TARGET(false),
    READ_RATE(false),
    /** The p99 of a send, or of an operation. */
    LATENCY(true),
    END_TO_END(true),
    LAG(true);

    /** Over several intervals it is the worst of them, and not their mean. */
    final boolean keepsWorst;

    Track(boolean keepsWorst) {
        this.keepsWorst = keepsWorst;
    }
}
