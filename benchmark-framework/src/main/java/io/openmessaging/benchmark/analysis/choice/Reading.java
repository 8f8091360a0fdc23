package io.openmessaging.benchmark.analysis.choice;

import io.openmessaging.benchmark.analysis.RepeatsJudge;
import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.RunResult;
import java.util.List;
import java.util.Optional;

/** What so many runs of a point, in one case, say of one objective. */
record Reading(Judgement judgement, String inCase, int runs) {
    static List<Reading> of(List<RunResult> repeats, String inCase) {
        return repeats.isEmpty()
                ? List.of()
                : RepeatsJudge.of(repeats).stream()
                        .map(judgement -> new Reading(judgement, inCase, repeats.size()))
                        .toList();
    }

    Goal.Figure figure() {
        return new Goal.Figure(judgement.objective().figure(), inCase);
    }

    Optional<Double> value() {
        return Optional.ofNullable(judgement.value());
    }

    double bound() {
        return judgement.objective().bound();
    }

    boolean met() {
        return judgement.verdict() == Judgement.Verdict.MET;
    }

    boolean missed() {
        return judgement.verdict() == Judgement.Verdict.MISSED;
    }

    /** No further run can make it met. */
    boolean isHopeless() {
        return !met() && judgement.cause() != Judgement.Cause.VALUE;
    }

    /** A rate that was kept meets its bound, though the messages under way leave its value short. */
    boolean isPastBound() {
        return !met()
                && value().filter(value -> !judgement.objective().allows(value)).isPresent();
    }
}
