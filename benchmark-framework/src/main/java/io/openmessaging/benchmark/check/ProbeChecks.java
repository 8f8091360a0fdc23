package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.config.StreamOverrides;
import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Evidence;
import io.openmessaging.benchmark.spi.Judges;
import io.openmessaging.benchmark.spi.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The checks that rest on what the workers' probes saw. */
public final class ProbeChecks {
    private static final int WORKERS_NAMED = 3;

    private ProbeChecks() {}

    /** Evidence is judged by the run's driver, which must then be installed. */
    static List<Check> of(RunResult result) {
        Map<String, List<Check>> byWorker = new LinkedHashMap<>();
        result.probes()
                .forEach((worker, report) -> byWorker.put(
                        worker,
                        Stream.concat(
                                        report.evidence().stream()
                                                .flatMap(evidence -> judge(evidence, result).stream()),
                                        report.checks().stream())
                                .toList()));
        return merge(byWorker);
    }

    private static List<Check> judge(Evidence evidence, RunResult result) {
        try {
            return Drivers.instantiate(result.spec().driver()) instanceof Judges driver
                    ? uncovered(driver, evidence, result)
                            .map(List::of)
                            .orElseGet(() -> driver.judge(evidence, result.summary()))
                    : List.of(Check.unknown(evidence.kind(), "the driver has evidence, but does not implement Judges"));
        } catch (RuntimeException e) {
            return List.of(Check.unknown(
                    evidence.kind(), "the evidence could not be judged: " + BenchmarkException.describe(e)));
        }
    }

    private static Optional<Check> uncovered(Judges driver, Evidence evidence, RunResult result) {
        Settings file = result.spec().driver();
        return result.spec().resolved().streams().keySet().stream()
                .filter(stream -> !driver.covers(evidence, file, StreamOverrides.fileOf(file, stream)))
                .findFirst()
                .map(stream -> Check.unknown(
                        evidence.kind(),
                        "stream " + stream + " has settings of its own for this, and the system counts all streams"
                                + " together; to check them, give them in the driver file"));
    }

    /** One check of each name, with the worst verdict. Where workers differ, the detail says which found what. */
    public static List<Check> merge(Map<String, List<Check>> byWorker) {
        Map<String, List<Said>> byName = new LinkedHashMap<>();
        byWorker.forEach((worker, checks) ->
                checks.forEach(check -> byName.computeIfAbsent(check.name(), unused -> new ArrayList<>())
                        .add(new Said(worker, check))));
        List<Check> merged = new ArrayList<>();
        byName.forEach((name, findings) -> {
            Check.Verdict worst = findings.stream()
                    .map(finding -> finding.check().verdict())
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
            merged.add(new Check(
                    name,
                    worst,
                    detail(findings, worst),
                    findings.stream()
                            .flatMap(said -> said.check().findings().stream())
                            .distinct()
                            .toList()));
        });
        return merged;
    }

    private static String detail(List<Said> findings, Check.Verdict verdict) {
        List<Said> worst = findings.stream()
                .filter(finding -> finding.check().verdict() == verdict)
                .toList();
        if (findings.stream().map(Said::worker).distinct().count() == 1
                || findings.stream().map(Said::check).distinct().count() == 1) {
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

    private record Said(String worker, Check check) {}
}
