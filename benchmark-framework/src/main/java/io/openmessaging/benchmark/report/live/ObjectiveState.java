package io.openmessaging.benchmark.report.live;

import io.openmessaging.benchmark.check.objective.FigureJudge;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.text.Numbers;
import java.util.List;
import java.util.Map;

/** How an objective stands while the run goes. Its words are not those of a verdict, which needs the run's checks. */
public record ObjectiveState(String objective, String state) {
    static List<ObjectiveState> unmeasured(Workload workload) {
        return workload.objectives().stream()
                .map(objective -> new ObjectiveState(objective.toString(), "not measured yet"))
                .toList();
    }

    /** Where the rate changes, it is the latest phase that counts. */
    static List<ObjectiveState> of(RunResult soFar) {
        Workload workload = soFar.spec().resolved();
        List<Phase> measured = soFar.measuredPhases().stream()
                .filter(phase -> phase.seconds() > 0)
                .toList();
        if (measured.isEmpty()) {
            return unmeasured(workload);
        }
        Phase latest = measured.get(measured.size() - 1);
        boolean own = latest.is(Phase.Trait.SCHEDULED);
        FigureJudge judge = new FigureJudge(own ? latest.summary() : soFar.summary(), Map.of());
        return workload.objectives().stream()
                .map(objective -> new ObjectiveState(
                        objective.toString(), state(judge.judge(objective), own ? " in " + latest.name() : "")))
                .toList();
    }

    private static String state(Judgement judged, String where) {
        Double value = judged.value();
        if (judged.cause() == Judgement.Cause.CARRIED_LESS) {
            return "outside so far" + where + ": messages are missing";
        }
        if (value == null) {
            return judged.objective().figure().startsWith(Objective.TOTALS)
                    ? "known when the run ends"
                    : "no value yet";
        }
        return Numbers.number(value) + (judged.objective().allows(value) ? ", inside" : ", outside") + " so far"
                + where;
    }
}
