package io.openmessaging.benchmark.report.live;

import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Sample;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.study.execution.StudyStanding;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a study and its runs on the runner's thread, and tells its views at each step and once a second. */
public final class StudyWatch implements RunListener {
    private static final int MAX_FINISHED = 30;
    private static final int MAX_STRETCHES = 40;

    private final Consumer<LiveState> views;
    private @Nullable Current current;

    public StudyWatch(Consumer<LiveState> views) {
        this.views = views;
    }

    public void starting(StudyStanding study) {

        current = new Current(study);
        step("starting");
    }

    /** The study's preflight has steps too, before any run. */
    @Override
    public void step(String description) {
        if (current != null) {
            current.doing = new Secrets(current.study.run().spec().driver()).scrub(description);
            current.done = Double.NaN;
            views.accept(current.state());
        }
    }

    @Override
    public void ordered(Order order) {
        run().target.follow(order);
    }

    @Override
    public void phaseStarted(PhaseKind kind, Duration planned) {
        Current run = run();
        run.measured |= kind.role() == Phase.Role.MEASURED;
        run.phaseEnd = planned.isZero() ? Double.NaN : run.now + planned.toMillis() / 1e3;
        run.phases.add(new LiveState.Stretch(kind.name(), kind.role(), run.now, run.now));
        if (run.phases.size() > MAX_STRETCHES) {
            run.phases.remove();
        }
        step(kind.name());
    }

    @Override
    public void sampled(Sample sample) {
        run().sample = sample;
    }

    @Override
    public void interval(Interval interval, double progress) {
        Current run = run();
        run.done = progress;
        boolean whole = run.add(interval);
        LiveState.Stretch phase = run.phases.removeLast();
        run.phases.add(new LiveState.Stretch(phase.label(), phase.role(), phase.from(), run.now));
        if (whole) {
            views.accept(run.state());
        }
    }

    @Override
    public void settling(Interval interval) {
        run().over = true;
        if (run().add(interval)) {
            step("waiting for the last messages");
        }
    }

    @Override
    public void checkpoint(RunResult soFar) {
        Current run = run();
        run.objectives = ObjectiveState.of(soFar);
        run.faults = latest(soFar.phasesWith(Phase.Trait.FAULT), MAX_STRETCHES).stream()
                .map(fault ->
                        new LiveState.Stretch(fault.name(), fault.role(), fault.startSeconds(), fault.endSeconds()))
                .toList();
    }

    @Override
    public void runEnded(RunResult result) {
        run().over = true;
    }

    private Current run() {
        return Objects.requireNonNull(current);
    }

    private static <T> List<T> latest(List<T> all, int most) {
        return all.subList(Math.max(0, all.size() - most), all.size());
    }

    /** What is kept of the run under way. */
    private static final class Current {
        final StudyStanding study;
        final List<FinishedRun> finished;
        final TrackFigures figures;
        final History history = new History();
        final OrderedRate target = new OrderedRate();
        final Deque<LiveState.Stretch> phases = new ArrayDeque<>();
        List<LiveState.Stretch> faults = List.of();
        List<ObjectiveState> objectives;
        Sample sample = new Sample(0, 0, "", Map.of());
        String doing = "";
        double done = Double.NaN;
        double now;
        double phaseEnd = Double.NaN;
        boolean measured;
        boolean over;

        Current(StudyStanding study) {
            this.study = study;
            this.finished = latest(study.finished(), MAX_FINISHED).stream()
                    .map(FinishedRun::of)
                    .toList();
            this.figures = new TrackFigures(study.run().spec().resolved());
            this.objectives = ObjectiveState.unmeasured(study.run().spec().resolved());
        }

        boolean add(Interval interval) {
            now = sample.start() + sample.seconds();
            Map<Track, Double> values = figures.read(
                    sample.figures(), () -> new Declarations(interval.metrics().declared()));
            // With uneven arrivals, a second's messages are not those of the mean rate.
            double uneven = sample.figures().getOrDefault(Statistic.PER_SECOND.of(Names.ABOVE_MEAN), 0.0);
            target.between(Math.round(sample.start() * 1e9), Math.round(now * 1e9))
                    .ifPresent(rate -> values.put(Track.TARGET, Math.max(0, rate + uneven)));
            return history.add(new Moment(sample.start(), now, values));
        }

        LiveState state() {
            Placement place = study.run().spec().placement();
            return new LiveState(
                    place.aim().title().isEmpty()
                            ? place.workload()
                            : place.aim().title(),
                    study.describe(),
                    doing,
                    done,
                    left(),
                    figures.labels(),
                    history.moments(),
                    Stream.concat(phases.stream(), faults.stream()).toList(),
                    objectives,
                    finished);
        }

        /** Until the measured time has an end, only its planned length is known. */
        private String left() {
            Optional<Long> end = target.endNanos().filter(nanos -> measured);
            double seconds;
            if (over) {
                seconds = 0;
            } else if (end.isPresent()) {
                seconds = end.get() / 1e9 - now;
            } else if (phases.isEmpty()) {
                seconds = study.run().plannedLength().toSeconds();
            } else {
                seconds = (Double.isNaN(phaseEnd) ? 0 : phaseEnd - now)
                        + (measured
                                ? 0
                                : study.run().spec().messaging().duration().toSeconds());
            }
            return study.timeLeft(Duration.ofSeconds(Math.round(seconds)), over || end.isPresent());
        }
    }
}
