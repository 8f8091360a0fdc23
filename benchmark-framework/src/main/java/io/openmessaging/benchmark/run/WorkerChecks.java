package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.config.Secrets;
import io.openmessaging.benchmark.spi.Check;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Merges the checks that several workers made of the same things. */
final class WorkerChecks {
    private static final int WORKERS_NAMED = 3;

    private WorkerChecks() {}

    /** One check of each name, with the worst verdict. Where workers differ, the detail says which found what. */
    static List<Check> merge(Map<String, List<Check>> byWorker, Secrets secrets) {
        Map<String, List<Finding>> byName = new LinkedHashMap<>();
        byWorker.forEach((worker, checks) ->
                checks.forEach(check -> byName.computeIfAbsent(check.name(), unused -> new ArrayList<>())
                        .add(new Finding(worker, check))));
        List<Check> merged = new ArrayList<>();
        byName.forEach((name, findings) -> {
            Check.Verdict worst = findings.stream()
                    .map(finding -> finding.check().verdict())
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
            merged.add(new Check(name, worst, secrets.scrub(detail(findings, worst))));
        });
        return merged;
    }

    private static String detail(List<Finding> findings, Check.Verdict verdict) {
        List<Finding> worst = findings.stream()
                .filter(finding -> finding.check().verdict() == verdict)
                .toList();
        if (findings.stream().map(Finding::worker).distinct().count() == 1
                || findings.stream().map(Finding::check).distinct().count() == 1) {
            return worst.stream()
                    .map(finding -> finding.check().detail())
                    .distinct()
                    .collect(Collectors.joining("; "));
        }
        String named = worst.stream()
                .limit(WORKERS_NAMED)
                .map(finding -> finding.worker() + ": " + finding.check().detail())
                .collect(Collectors.joining("; "));
        return worst.size() > WORKERS_NAMED
                ? named + "; and " + (worst.size() - WORKERS_NAMED) + " more workers"
                : named;
    }

    private record Finding(String worker, Check check) {}
}
