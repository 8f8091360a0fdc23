package io.openmessaging.benchmark.study.execution;

import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.study.PlannedRun;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Tells the user the plan, and before each run where the study stands. A plan of one run needs neither. */
public final class StudyProgress {
    private final int total;
    private final Clock clock;
    private final Consumer<String> out;
    private final Consumer<StudyStanding> watcher;
    private Duration plannedLeft = Duration.ZERO;
    private Duration plannedDone = Duration.ZERO;
    private int left;
    private int done;
    private long startNanos;
    private boolean firstLeftOut;

    public StudyProgress(int total, Clock clock, Consumer<String> out, Consumer<StudyStanding> watcher) {
        this.watcher = watcher;
        this.total = total;
        this.clock = clock;
        this.out = out;
    }

    /** The runs that are still to do. */
    public void announce(List<PlannedRun> runs) {
        left = runs.size();
        plannedLeft = runs.stream().map(PlannedRun::plannedLength).reduce(Duration.ZERO, Duration::plus);
        if (total == 1) {
            return;
        }
        boolean optional = runs.stream().anyMatch(PlannedRun::isOptional);
        out.accept("Plan: " + (optional ? "only those that the choice needs of " : "") + total + " runs"
                + (left == total ? "" : ", of which " + (total - left) + " are complete")
                + (plannedLeft.isZero()
                        ? ""
                        : (optional ? "; at most " : "; ") + rounded(plannedLeft)
                                + " of timed load, plus set-up and any automatic warm-up (up to 3 min a run)"));
        runs.stream()
                .map(run -> run.spec().placement())
                .collect(Collectors.groupingBy(Placement::workload, LinkedHashMap::new, Collectors.toList()))
                .forEach((workload, places) -> out.accept("  " + workload + ": " + factors(places)));
    }

    void setAside(Path folder) {
        out.accept("Earlier runs stay where they are; the files that described them moved to " + folder);
    }

    private static String factors(List<Placement> places) {
        List<String> factors = new ArrayList<>(List.of(distinct(places, Placement::variant)));
        for (String key : places.get(0).swept().keySet()) {
            factors.add(key + " " + distinct(places, place -> place.swept().getOrDefault(key, "")));
        }
        Goal goal = places.get(0).aim().goal();
        long repeats =
                goal == null ? places.stream().map(Placement::repeat).distinct().count() : goal.repeats();
        return String.join(" x ", factors)
                + (repeats > 1 ? " x " + repeats + " repeats" : "")
                + (goal == null ? "" : ", and as many again to confirm a winner");
    }

    private static String distinct(List<Placement> places, Function<Placement, String> value) {
        return places.stream().map(value).distinct().collect(Collectors.joining(" | ", "(", ")"));
    }

    /** Each run to come is taken to overrun its planned length by as much as those so far, apart from an embedded first run, which alone pays for the warm-up. */
    void starting(PlannedRun run, List<RunResult> finished) {
        if (run.spec().embedded() && done == 1 && !firstLeftOut) {
            firstLeftOut = true;
            done = 0;
            plannedDone = Duration.ZERO;
        }
        startNanos = done == 0 ? clock.nanoTime() : startNanos;
        Duration overrun = Duration.ofNanos(clock.nanoTime() - startNanos).minus(plannedDone);
        Duration overrunEach = done == 0 ? Duration.ZERO : overrun.dividedBy(done);
        Duration estimate = plannedLeft.plus(overrunEach.multipliedBy(left));
        Placement place = run.spec().placement();
        if (run.isOptional()) {
            out.accept("Run " + place.number() + ": " + place.describe() + purpose(place));
        } else if (total > 1) {
            out.accept("Run " + place.number() + " of " + total + ": " + place.describe()
                    + (place.repeat() > 1 ? ", repeat " + place.repeat() : "")
                    + (done == 0 ? "" : "; about " + rounded(estimate) + " left"));
        }
        plannedLeft = plannedLeft.minus(run.plannedLength());
        plannedDone = plannedDone.plus(run.plannedLength());
        left--;
        watcher.accept(
                new StudyStanding(run, total, finished, plannedLeft.plus(overrunEach.multipliedBy(left)), done > 0));
        done++;
    }

    private static String purpose(Placement place) {
        Goal goal = Objects.requireNonNull(place.aim().goal());
        return place.repeat() > goal.repeats()
                ? ", to confirm it"
                : place.repeat() > 1 ? ", repeat " + place.repeat() : "";
    }

    static String rounded(Duration time) {
        long seconds = Math.max(1, time.toSeconds());
        long minutes = (seconds + 30) / 60;
        return seconds < 100
                ? seconds + " s"
                : minutes < 100 ? minutes + " min" : minutes / 60 + " h " + minutes % 60 + " min";
    }
}
