package io.openmessaging.benchmark.analysis.choice;

import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.config.Placement;

/** A run that a choice asks for: the place of its point among the goal's, its case, and its repeat. */
public record NextRun(int point, String inCase, int repeat) {
    static NextRun of(Placement run) {
        Goal goal = Choice.goalOf(run);
        return new NextRun(goal.point(), goal.caseOf(run), run.repeat());
    }
}
