package io.openmessaging.benchmark.analysis.answer;

import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.Totals;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What the planned faults did, in the runs that completed.
 *
 * @param names of the faults of the run that had the worst
 * @param worst the fault that took longest to recover from, or one that was never recovered from
 * @param side the worst fault's; empty where there is only one
 * @param lost over all the runs, as are the other counts
 * @param accounted every message was told apart and read, so that none lost means that none was
 */
public record FaultOutcome(
        List<String> names,
        int runs,
        Phase worst,
        String side,
        long lost,
        long duplicated,
        long failed,
        boolean accounted)
        implements Conclusion {

    static Optional<FaultOutcome> of(List<NamedRun> all, boolean severalSides) {
        List<NamedRun> runs = all.stream()
                .filter(run -> run.result().completed() && run.result().has(Phase.Trait.FAULT))
                .toList();
        Comparator<Phase> bySeconds =
                Comparator.comparing(fault -> recovery(fault).orElse(Double.POSITIVE_INFINITY));
        Function<NamedRun, Phase> worstOf =
                run -> Collections.max(run.result().phasesWith(Phase.Trait.FAULT), bySeconds);
        List<Totals> totals = runs.stream().map(run -> run.result().totals()).toList();
        return runs.stream()
                .max(Comparator.comparing(worstOf, bySeconds))
                .map(run -> new FaultOutcome(
                        run.result().phasesWith(Phase.Trait.FAULT).stream()
                                .map(Phase::name)
                                .toList(),
                        runs.size(),
                        worstOf.apply(run),
                        severalSides ? run.side().name() : "",
                        totals.stream().mapToLong(Totals::lost).sum(),
                        totals.stream().mapToLong(Totals::duplicated).sum(),
                        totals.stream().mapToLong(Totals::failed).sum(),
                        totals.stream().allMatch(own -> own.stamped() && own.received() > 0 && own.unread() == 0)));
    }

    /** Empty if the run ended before service was back to normal. */
    public Optional<Double> worstRecoverySeconds() {
        return recovery(worst);
    }

    private static Optional<Double> recovery(Phase fault) {
        return Optional.ofNullable(fault.summary().get(Names.RECOVERY));
    }
}
