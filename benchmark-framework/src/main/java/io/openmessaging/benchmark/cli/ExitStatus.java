package io.openmessaging.benchmark.cli;

import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.study.StudyOutcome;
import java.util.List;

/** How a command ended. */
public enum ExitStatus {
    VALID(0),
    BROKE(1),
    BAD_INPUT(2),
    CHECK_FAILED(3),
    /** Nothing failed, but the gate, or a check under {@code --strict}, could not be decided. */
    UNDECIDED(4),
    INTERRUPTED(130);

    private final int code;

    ExitStatus(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }

    static ExitStatus of(StudyOutcome outcome, boolean strict) {
        List<RunResult> results = outcome.results();
        if (outcome.interrupted()) {
            return INTERRUPTED;
        }
        if (results.isEmpty() && outcome.broken() == 0) {
            return BAD_INPUT;
        }
        if (outcome.broken() + outcome.refused() > 0
                || results.stream()
                        .anyMatch(
                                run -> run.status() != Status.COMPLETED && !StudyOutcome.wasCompleted(run, results))) {
            return BROKE;
        }
        List<Check> checks = results.stream()
                .filter(run -> run.status() == Status.COMPLETED)
                .flatMap(run -> run.checks().stream())
                .toList();
        if (anyFails(checks, strict)) {
            return CHECK_FAILED;
        }
        return strict && checks.stream().anyMatch(check -> check.verdict() == Check.Verdict.UNKNOWN)
                ? UNDECIDED
                : VALID;
    }

    static boolean anyFails(List<Check> checks, boolean strict) {
        return checks.stream()
                .map(Check::verdict)
                .anyMatch(verdict -> verdict == Check.Verdict.FAIL || (strict && verdict == Check.Verdict.WARN));
    }
}
