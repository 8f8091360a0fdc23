package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.check.bottleneck.Diagnosis;
import io.openmessaging.benchmark.check.bottleneck.Throttling;
import io.openmessaging.benchmark.config.OperationsWorkload;
import io.openmessaging.benchmark.result.Bottleneck;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** All the checks of a run, from its result alone. */
public final class Checks {
    private Checks() {}

    public static List<Check> of(RunResult result) {
        Optional<OperationsWorkload> operations = result.spec().resolved().operations();
        List<Check> checks = new ArrayList<>();
        if (operations.isEmpty()) {
            checks.addAll(List.of(
                    RateCheck.of(result), ErrorsCheck.of(result), StreamChecks.ofEach(result, DeliveryCheck::of)));
            checks.addAll(ofFigures(result));
        } else if (operations.get().timed()) {
            checks.addAll(List.of(OperationChecks.rate(result), OperationChecks.errors(result)));
            checks.addAll(ofFigures(result));
        } else {
            // A test has no figures to doubt.
            checks.add(OperationChecks.errors(result));
        }
        FaultsCheck.of(result).ifPresent(checks::add);
        if (result.environment().emulated()) {
            checks.add(Check.warn("emulation", "the run was on an emulated CPU: it shows function, and never speed")
                    .finding(Check.Finding.EMULATED));
        }
        checks.addAll(ProbeChecks.of(result));
        return List.copyOf(checks);
    }

    private static List<Check> ofFigures(RunResult result) {
        return Stream.of(
                        Optional.of(GeneratorCheck.of(result.summary(), result.declarations())),
                        Optional.of(ClocksCheck.of(result)),
                        SteadyCheck.find(result),
                        WarmCheck.of(result),
                        CapacityCheck.of(result),
                        HostCheck.of(result.environment(), result.summary()))
                .flatMap(Optional::stream)
                .toList();
    }

    /** Each phase with its bottleneck. */
    public static List<Phase> withBottlenecks(RunResult result) {
        return result.phases().stream()
                .map(phase -> hasOneLoad(phase) ? phase.with(bottleneck(result, phase)) : phase)
                .toList();
    }

    private static Bottleneck bottleneck(RunResult result, Phase phase) {
        boolean held = RateCheck.held(result, phase);
        Bottleneck found = Diagnosis.of(phase, held, result.environment(), result.spec(), result.declarations());
        return phase.role() == Phase.Role.MEASURED
                ? GroupVerdict.complete(Throttling.complete(found, phase, held, result), phase, result)
                : found;
    }

    private static boolean hasOneLoad(Phase phase) {
        return phase.seconds() > 0 && phase.role() != Phase.Role.OVERLAY && !phase.is(Phase.Trait.SEARCHES);
    }
}
