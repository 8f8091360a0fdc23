package io.openmessaging.benchmark.analysis.choice;

import io.openmessaging.benchmark.analysis.Fairness;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.choice.Obstacle.Kind;
import io.openmessaging.benchmark.analysis.cost.CostFairness;
import io.openmessaging.benchmark.check.objective.RunJudge;
import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.study.StudyOutcome;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the runs so far show of one point by itself, in all its cases. */
final class PointRuns {

    private final Goal goal;
    private final int index;
    private final List<RunResult> completed;
    private final Set<NextRun> done;
    private final List<Reading> readings;

    /** What no further run can undo. */
    private final Optional<Obstacle> flaw;

    private final Optional<Obstacle> obstacle;

    /** The rivals are those that its figure is set beside. */
    PointRuns(Goal goal, int index, List<RunResult> ofAllPoints, List<PointRuns> rivals) {
        this.goal = goal;
        this.index = index;
        List<RunResult> attempts = ofAllPoints.stream()
                .filter(run -> NextRun.of(run.placement()).point() == index)
                .toList();
        completed = attempts.stream().filter(RunResult::completed).toList();
        done = completed.stream().map(run -> NextRun.of(run.placement())).collect(Collectors.toSet());
        readings = readings(run -> true);
        flaw = attempts.stream().flatMap(run -> flaw(run, attempts).stream()).findFirst();
        obstacle = flaw.or(() -> first(readings, Reading::missed, false))
                .or(() -> first(readings, reading -> reading.isPastBound() || reading.isHopeless(), false))
                .or(this::withoutFigure)
                .or(this::afterAllRuns)
                .or(() -> laxerThan(rivals));
    }

    Goal.Candidate candidate() {
        return goal.points().get(index);
    }

    List<RunResult> runs() {
        return completed;
    }

    int completed() {
        return completed.size();
    }

    /** Nothing so far speaks against it. Once it lacks no run, it is confirmed. */
    boolean isInTheRunning() {
        return obstacle.isEmpty();
    }

    Optional<Obstacle> obstacle() {
        return obstacle;
    }

    /** An objective that is not yet known to be met. */
    Optional<Obstacle> doubt() {
        return first(readings, reading -> !reading.met(), false);
    }

    List<Reading> pastTheirBounds() {
        return flaw.isPresent() || readings.stream().anyMatch(Reading::isHopeless)
                ? List.of()
                : readings.stream().filter(Reading::isPastBound).toList();
    }

    /** The first run that it lacks up to this repeat. Each repeat goes through the cases in their order. */
    Optional<NextRun> lacks(int repeats) {
        return IntStream.rangeClosed(1, repeats)
                .boxed()
                .flatMap(repeat -> goal.cases().stream().map(inCase -> new NextRun(index, inCase, repeat)))
                .filter(run -> !done.contains(run))
                .findFirst();
    }

    Optional<NextRun> lacks(String inCase, int repeats) {
        return IntStream.rangeClosed(1, repeats)
                .mapToObj(repeat -> new NextRun(index, inCase, repeat))
                .filter(run -> !done.contains(run))
                .findFirst();
    }

    boolean hasFreshRuns() {
        return completed.stream().anyMatch(this::isFresh);
    }

    /** The goal's figure in each run; none if it has no figure. */
    double[] figures() {
        return goal.figure().map(this::values).orElse(new double[0]);
    }

    double[] freshFigures() {
        return goal.figure()
                .map(figure -> values(runsIn(figure.inCase(), this::isFresh), figure.name()))
                .orElse(new double[0]);
    }

    /** Of the runs that are not in doubt, if there are any. None from a point with a flaw, which may describe a queue. */
    double[] values(Goal.Figure figure) {
        return flaw.isPresent()
                ? new double[0]
                : values(counted(runsIn(figure.inCase(), run -> true), figure.name()), figure.name());
    }

    static List<RunResult> counted(List<RunResult> runs, String figure) {
        List<RunResult> sound =
                runs.stream().filter(run -> doubtOf(run, figure).isEmpty()).toList();
        return sound.isEmpty() ? runs : sound;
    }

    private Optional<Obstacle> laxerThan(List<PointRuns> rivals) {
        return goal.figure().flatMap(figure -> {
            List<RunResult> own = runsIn(figure.inCase(), run -> true);
            Side side = new Side("this point", own, Map.of());
            return rivals.stream()
                    .map(rival -> rival.runsIn(figure.inCase(), run -> true))
                    .filter(other -> !own.isEmpty() && !other.isEmpty())
                    .map(other -> new Side("another point", other, Map.of()))
                    .flatMap(other -> Fairness.laxerMethod(side, other, figure.name())
                            .or(() -> CostFairness.carriesLess(side, other, figure.name()))
                            .stream())
                    .findFirst()
                    .map(why -> of(own.get(0), Kind.OTHER_METHOD, why));
        });
    }

    /** Present when none of its runs has the goal's figure beyond doubt. */
    Optional<Obstacle> figureInDoubt() {
        return goal.figure()
                .filter(figure -> runsIn(
                                figure.inCase(),
                                run -> doubtOf(run, figure.name()).isEmpty())
                        .isEmpty())
                .flatMap(figure -> runsIn(figure.inCase(), run -> true).stream()
                        .findFirst()
                        .flatMap(run -> doubtOf(run, figure.name()).map(why -> of(run, Kind.FIGURE_IN_DOUBT, why))));
    }

    /** A size, such as the bytes sent for a message, does not depend on how fast the host is. */
    private static Optional<String> doubtOf(RunResult run, String figure) {
        return run.metric(figure).unit().equals("B")
                ? Optional.empty()
                : Fairness.doubt(new Side("it", List.of(run), Map.of()), figure);
    }

    static double[] values(List<RunResult> runs, String figure) {
        return runs.stream()
                .flatMap(run -> run.figure(figure).stream())
                .mapToDouble(Double::doubleValue)
                .toArray();
    }

    private boolean isFresh(RunResult run) {
        return run.placement().repeat() > goal.repeats();
    }

    private List<RunResult> runsIn(String inCase, Predicate<RunResult> wanted) {
        return completed.stream()
                .filter(run -> goal.caseOf(run.placement()).equals(inCase) && wanted.test(run))
                .toList();
    }

    private List<Reading> readings(Predicate<RunResult> wanted) {
        return goal.cases().stream()
                .flatMap(inCase -> Reading.of(runsIn(inCase, wanted), inCase).stream())
                .toList();
    }

    /** Keeping the rate and passing the checks are objectives that nobody has to state. */
    private Optional<Obstacle> flaw(RunResult run, List<RunResult> attempts) {
        if (run.status() == Status.FAILED && !StudyOutcome.wasCompleted(run, attempts)) {
            return Optional.of(of(run, Kind.BROKE, Objects.toString(run.failure(), "")));
        }
        if (!run.completed()) {
            return Optional.empty();
        }
        return shortfall(run)
                .or(() -> Optional.ofNullable(run.spec().labels().get(Probe.RAN_AS))
                        .map(other -> of(run, Kind.BROKE, "it ran as " + other)));
    }

    /** A check may fail on the measurement, which says nothing against the point. */
    private Optional<Obstacle> shortfall(RunResult run) {
        Optional<String> failed = RunJudge.failedCheck(run).map(Check::name);
        if (failed.isPresent() && RunJudge.lostMessages(run)) {
            return failed.map(name -> of(run, Kind.FAILED_CHECK, name));
        }
        if (run.found(Check.Finding.SATURATED)) {
            return Optional.of(RunJudge.handicap(run)
                    .map(why -> of(run, Kind.HELD_BACK, why))
                    .orElseGet(() -> of(run, Kind.SATURATED, "")));
        }
        return failed.map(name -> of(run, Kind.BROKE, "it failed its " + name + " check"));
    }

    private Obstacle of(RunResult run, Kind kind, String subject) {
        return new Obstacle(kind, goal.caseOf(run.placement()), subject, null, 1, isFresh(run));
    }

    private Optional<Obstacle> withoutFigure() {
        return goal.figure().stream()
                .flatMap(figure -> runsIn(
                                figure.inCase(),
                                run -> run.figure(figure.name()).isEmpty())
                        .stream()
                        .map(run -> of(run, Kind.NO_FIGURE, figure.name())))
                .findFirst();
    }

    /** All runs together must meet each objective, and the fresh ones alone must not be past its bound. */
    private Optional<Obstacle> afterAllRuns() {
        return lacks(2 * goal.repeats()).isPresent()
                ? Optional.empty()
                : first(readings(this::isFresh), reading -> reading.missed() || reading.isPastBound(), true)
                        .or(this::doubt);
    }

    private static Optional<Obstacle> first(List<Reading> readings, Predicate<Reading> wanted, boolean fresh) {
        return readings.stream()
                .filter(wanted)
                .map(reading -> new Obstacle(
                        reading.missed() ? Kind.MISSED_OBJECTIVE : Kind.UNKNOWN_OBJECTIVE,
                        reading.inCase(),
                        reading.judgement().objective().toString(),
                        reading.judgement(),
                        reading.runs(),
                        fresh))
                .findFirst();
    }
}
