package io.openmessaging.benchmark.cli;

import io.openmessaging.benchmark.analysis.Findings;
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

    static ExitStatus of(StudyOutcome outcome, Findings findings, boolean strict) {
        if (outcome.interrupted()) {
            return INTERRUPTED;
        }
        if (findings.runs().isEmpty() && outcome.broken() == 0) {
            return BAD_INPUT;
        }
        if (outcome.broken() + outcome.refused() > 0 || !findings.allCompleted()) {
            return BROKE;
        }
        List<Check> checks = findings.checks();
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
