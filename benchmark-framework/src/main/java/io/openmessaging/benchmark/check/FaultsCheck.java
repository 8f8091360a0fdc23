package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.fault.FaultRecord;
import io.openmessaging.benchmark.spi.Check;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Whether each fault was seen to happen. Without that, a run's good figures say nothing of how the system takes it. */
final class FaultsCheck {
    static final String NAME = "faults";

    private FaultsCheck() {}

    /** Empty for a run without faults. */
    static Optional<Check> of(RunResult result) {
        List<Check> each = result.faults().stream().map(FaultsCheck::of).toList();
        return each.stream()
                .map(Check::verdict)
                .max(Comparator.naturalOrder())
                .map(worst -> new Check(
                        NAME,
                        worst,
                        each.stream()
                                .filter(check -> worst == Check.Verdict.PASS || check.verdict() != Check.Verdict.PASS)
                                .sorted(Comparator.comparing(Check::verdict).reversed())
                                .map(Check::detail)
                                .collect(Collectors.joining("; "))));
    }

    private static Check of(FaultRecord fault) {
        String name = "'" + fault.name() + "'";
        String evidence = fault.proof().evidence();
        return switch (fault.proof().verdict()) {
            case NO_EFFECT -> Check.fail(NAME, name + " had no effect: " + evidence);
            case UNKNOWN -> Check.unknown(NAME, "cannot tell whether " + name + " happened: " + evidence);
            case HAPPENED ->
                fault.outlastedLoad()
                        ? Check.warn(
                                NAME,
                                name + " was still under way when the load stopped, so its figures cover only a part"
                                        + " of it; run longer")
                        : Check.pass(NAME, name + " happened: " + evidence);
        };
    }
}
