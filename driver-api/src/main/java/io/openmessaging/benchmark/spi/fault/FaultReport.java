package io.openmessaging.benchmark.spi.fault;

import java.util.Map;

/**
 * What an action knows once it is over.
 *
 * @param facts such as which server it hit, or a version before and after, in the order in which they are shown
 * @param figures for the fault's phase, such as {@link #MOVED_BYTES}
 */
public record FaultReport(Proof proof, Map<String, String> facts, Map<String, Double> figures) {
    /** The bytes that servers copied because replicas were moved. */
    public static final String MOVED_BYTES = "moved.bytes";

    public static FaultReport of(Proof proof) {
        return new FaultReport(proof, Map.of(), Map.of());
    }
}
