package io.openmessaging.benchmark.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One worker's or monitor's part in a run.
 *
 * @param role a monitor's own, or else {@code load}
 * @param summary its share of the measured phases, under the run summary's names
 * @param clock absent when it used the coordinator's clock, or the load never started
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record WorkerResult(
        String role,
        boolean produces,
        boolean consumes,
        Map<String, Double> summary,
        @Nullable Offset clock) {
    /**
     * How a host's clocks stood to the coordinator's.
     *
     * @param wallOffsetMs how far its wall clock was ahead at the start
     * @param uncertaintyMs the most by which its corrected time was off at any comparison
     * @param driftPpm how much faster its clock ran; absent when the run was too short to tell
     * @param wallStepMs the most that its wall clock moved between comparisons, beyond that drift
     * @param comparedAfter the clocks were compared after the load too
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Offset(
            double wallOffsetMs,
            double uncertaintyMs,
            @Nullable Double driftPpm,
            double wallStepMs,
            boolean comparedAfter) {}
}
