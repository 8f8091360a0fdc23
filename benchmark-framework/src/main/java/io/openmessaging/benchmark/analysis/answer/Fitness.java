package io.openmessaging.benchmark.analysis.answer;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.study.StudyOutcome;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Whether one system stood up to all the parts of a study that has objectives.
 *
 * @param failedTests pass-or-fail tests that it failed
 * @param invalid other runs that are not valid, and so show nothing either way
 */
public record Fitness(
        int parts, Compliance compliance, List<NamedRun> failedTests, List<NamedRun> invalid, boolean warned)
        implements Conclusion {

    static Fitness of(Findings findings, Compliance compliance) {
        List<NamedRun> counted = findings.runs().stream()
                .filter(run -> run.result().completed()
                        || !StudyOutcome.wasCompleted(run.result(), run.side().runs()))
                .toList();
        Map<Boolean, List<NamedRun>> flawed = counted.stream()
                .filter(run -> !run.isValid())
                .collect(Collectors.partitioningBy(
                        run -> run.isTest() && run.result().completed()));
        return new Fitness(
                findings.workloads().size(),
                compliance,
                flawed.getOrDefault(true, List.of()),
                flawed.getOrDefault(false, List.of()),
                counted.stream().anyMatch(run -> run.standing() == Check.Verdict.WARN));
    }

    public Judgement.Verdict verdict() {
        if (!failedTests.isEmpty() || !compliance.with(Judgement.Verdict.MISSED).isEmpty()) {
            return Judgement.Verdict.MISSED;
        }
        return invalid.isEmpty() && compliance.with(Judgement.Verdict.UNKNOWN).isEmpty()
                ? Judgement.Verdict.MET
                : Judgement.Verdict.UNKNOWN;
    }
}
