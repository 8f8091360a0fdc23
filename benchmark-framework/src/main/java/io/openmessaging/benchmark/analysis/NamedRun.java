package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.result.Bottleneck;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A result with what tells it from the others, and its standing.
 *
 * @param id unique among the findings, and fit for a link
 */
public record NamedRun(String id, String name, Side side, RunResult result) {

    public Map<String, Double> summary() {
        return result.summary();
    }

    public Placement placement() {
        return result.placement();
    }

    /** Whether its figures can be an answer. */
    public boolean isValid() {
        return result.completed()
                && !result.summary().isEmpty()
                && checks(Check.Verdict.FAIL).isEmpty();
    }

    /** The worst verdict of its checks. A run that is not valid fails. */
    public Check.Verdict standing() {
        return isValid()
                ? result.checks().stream()
                        .map(Check::verdict)
                        .max(Comparator.naturalOrder())
                        .orElse(Check.Verdict.UNKNOWN)
                : Check.Verdict.FAIL;
    }

    public List<Check> checks(Check.Verdict verdict) {
        return result.checks().stream()
                .filter(check -> check.verdict() == verdict)
                .toList();
    }

    /** A pass-or-fail test, whose checks are its result. */
    public boolean isTest() {
        return result.spec()
                .resolved()
                .operations()
                .filter(workload -> !workload.timed())
                .isPresent();
    }

    /** What limited each measured phase. */
    public Map<Phase, Bottleneck> bottlenecks() {
        Map<Phase, Bottleneck> found = new LinkedHashMap<>();
        result.measuredPhases()
                .forEach(phase -> Optional.ofNullable(phase.bottleneck()).ifPresent(limit -> found.put(phase, limit)));
        return found;
    }
}
