package io.openmessaging.benchmark.result.cost;

/** How much of one part of the bill a month takes. */
public sealed interface Use {
    /**
     * So many units.
     *
     * @param working how that follows from what was measured, for people
     * @param lacks what the quantity leaves out, and why; empty if it is all
     */
    record Known(double quantity, String unit, String working, String lacks) implements Use {
        Known(double quantity, String unit, String working) {
            this(quantity, unit, working, "");
        }
    }

    /** The reason gives the cause and the fix. */
    record Unknown(String reason) implements Use {}

    /** The system has no such part. */
    record None() implements Use {}
}
