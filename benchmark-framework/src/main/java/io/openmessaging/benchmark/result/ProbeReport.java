package io.openmessaging.benchmark.result;

import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Evidence;
import java.util.List;

/**
 * What one worker's or monitor's probes had to say at the end of a run.
 *
 * @param checks the verdicts that needed nothing but what a probe saw itself
 */
public record ProbeReport(List<Check> checks, List<Evidence> evidence) {
    public static final ProbeReport NONE = new ProbeReport(List.of(), List.of());

    public static ProbeReport of(Check check) {
        return new ProbeReport(List.of(check), List.of());
    }
}
