package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.check.bottleneck.Diagnosis;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import java.util.List;

/** Gives each phase of a run its bottleneck. */
public final class Bottlenecks {
    private Bottlenecks() {}

    public static List<Phase> phasesOf(RunResult result) {
        return result.phases().stream()
                .map(phase -> hasOneLoad(phase)
                        ? phase.with(Diagnosis.of(
                                phase,
                                RateCheck.held(result, phase),
                                result.environment(),
                                result.spec(),
                                result.declarations()))
                        : phase)
                .toList();
    }

    private static boolean hasOneLoad(Phase phase) {
        return phase.seconds() > 0 && phase.role() != Phase.Role.OVERLAY && !phase.is(Phase.Trait.SEARCHES);
    }
}
