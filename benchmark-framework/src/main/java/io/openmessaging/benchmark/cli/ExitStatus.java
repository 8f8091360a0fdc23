package io.openmessaging.benchmark.cli;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.analysis.choice.Choice;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.study.StudyOutcome;
import java.util.List;
import java.util.stream.Stream;

/** How a command ended. */
public enum ExitStatus {
    VALID(0),
    BROKE(1),
    BAD_INPUT(2),
    /** A check or the gate failed, or an objective was missed. */
    CHECK_FAILED(3),
    /** Nothing failed, but the gate, an objective, or a check under {@code --strict}, could not be decided. */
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
        List<Choice> choices = Choice.of(findings);
        // A point that lost may have saturated, or failed a check: the choice says so.
        List<Check> checks = Stream.concat(
                        findings.runs().stream()
                                .map(NamedRun::result)
                                .filter(run -> run.completed() && !Choice.covers(run)),
                        choices.stream()
                                .flatMap(choice -> choice.winner().stream())
                                .flatMap(winner -> winner.runs().stream()))
                .flatMap(run -> run.checks().stream())
                .toList();
        boolean noneQualifies = choices.stream()
                .anyMatch(choice -> choice.isSettled() && choice.winner().isEmpty());
        Judgement.Verdict objectives = Judgement.worst(findings.sides().stream()
                // Where the best point is sought, the others may miss.
                .filter(side -> side.aim().goal() == null)
                .flatMap(side -> side.objectives().stream())
                .toList());
        if (anyFails(checks, strict) || objectives == Judgement.Verdict.MISSED || noneQualifies) {
            return CHECK_FAILED;
        }
        boolean unchecked = strict && checks.stream().anyMatch(check -> check.verdict() == Check.Verdict.UNKNOWN);
        return unchecked
                        || objectives == Judgement.Verdict.UNKNOWN
                        || !choices.stream().allMatch(Choice::isSettled)
                ? UNDECIDED
                : VALID;
    }

    static boolean anyFails(List<Check> checks, boolean strict) {
        return checks.stream()
                .map(Check::verdict)
                .anyMatch(verdict -> verdict == Check.Verdict.FAIL || (strict && verdict == Check.Verdict.WARN));
    }
}
