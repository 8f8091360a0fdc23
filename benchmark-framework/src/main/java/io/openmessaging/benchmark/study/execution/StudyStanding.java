package io.openmessaging.benchmark.study.execution;

import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.study.PlannedRun;
import java.time.Duration;
import java.util.List;

/**
 * Where a study stands as one of its runs begins.
 *
 * @param total the runs of the plan, of which a choice may need only some
 * @param finished every run so far, also those of the command that this one resumes
 * @param later the time that the runs after this one should take
 * @param calibrated whether that includes their set-up, which only earlier runs can tell
 */
public record StudyStanding(PlannedRun run, int total, List<RunResult> finished, Duration later, boolean calibrated) {
    /** Such as "Run 2 of 6: writes on Kafka, repeat 2". */
    public String describe() {
        Placement place = run.spec().placement();
        return (total == 1 ? "" : "Run " + place.number() + (run.isOptional() ? "" : " of " + total) + ": ")
                + place.describe()
                + (place.repeat() > 1 ? ", repeat " + place.repeat() : "");
    }

    /**
     * For the whole study; empty when nothing is known.
     *
     * @param certain false where this run has a phase to go that ends on a condition
     */
    public String timeLeft(Duration ofThisRun, boolean certain) {
        Duration time = ofThisRun.plus(later);
        if (time.compareTo(Duration.ZERO) <= 0) {
            return "";
        }
        String how =
                run.isOptional() ? "up to about " : certain && (calibrated || later.isZero()) ? "about " : "at least ";
        return how + StudyProgress.rounded(time) + " left";
    }
}
