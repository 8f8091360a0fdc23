package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.run.fleet.Clocks;
import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.worker.CoordinatorProbes;
import io.openmessaging.benchmark.worker.RunCommand;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleSupplier;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The running load as a scenario directs it: a stream of intervals, each recorded under the present phase. */
public final class Recording {
    /** Time for an order to reach every worker before it is due. */
    private static final long NOTICE_NANOS = 300_000_000;

    private static final long FAR_BEHIND_NANOS =
            Timeouts.scaled(Duration.ofSeconds(10)).toNanos();
    /** Enough for a healthy system to finish what was under way when the load stopped. */
    private static final long FIRST_LOOK_NANOS = 150_000_000;

    private static final String SETTLING = "settling";

    private final Clock clock;
    private final Clocks clocks;
    private final Fleet fleet;
    private final CoordinatorProbes lookout;
    private final Scenario scenario;
    private final Journal journal;
    private final Phases phases;
    private final Timetable timetable;
    private final RunListener listener;
    private final Runnable afterInterval;
    private final long intervalNanos;
    private Phases.@Nullable Open phase;
    private long originNanos;
    private long nextIndex;
    private boolean warnedOfLag;
    private long shortIndex = -1;
    private long savedNanos;

    /** What runs after each interval may end the run by throwing. */
    public Recording(
            Clock clock,
            Fleet fleet,
            CoordinatorProbes lookout,
            Scenario scenario,
            Journal journal,
            Timetable timetable,
            RunListener listener,
            Runnable afterInterval) {
        this.clock = clock;
        this.clocks = new Clocks(clock, fleet);
        this.fleet = fleet;
        this.lookout = lookout;
        this.scenario = scenario;
        this.journal = journal;
        this.phases = journal.phases();
        this.timetable = timetable;
        this.listener = listener;
        this.afterInterval = afterInterval;
        this.intervalNanos = scenario.interval().toNanos();
    }

    /** Gives the workers their first orders, and the instant at which run time starts. */
    public void start(Order... orders) throws InterruptedException {
        if (!timetable.isEmpty()) {
            journal.expectFaults();
            fleet.steer(new Order.LogPartitions());
        }
        for (Order order : orders) {
            steer(order);
        }
        originNanos = clocks.start(NOTICE_NANOS, intervalNanos);
        lookout.start(originNanos, intervalNanos);
        journal.loadStarts(Instant.now().plusNanos(originNanos - clock.nanoTime()));
    }

    public Clocks clocks() {
        return clocks;
    }

    /** Ends the present phase. The planned length is zero when the new one ends on a condition. */
    public void begin(PhaseKind kind, Duration planned, @Nullable Double targetRate) {
        endPhase();
        phase = phases.begin(kind, targetRate);
        listener.phaseStarted(kind, planned);
    }

    public void endPhase() {
        if (phase != null) {
            Phase ended = phases.end(phase);
            phase = null;
            listener.phaseEnded(ended);
        }
    }

    public Duration interval() {
        return Duration.ofNanos(intervalNanos);
    }

    /** The run time up to which intervals have been read. */
    public long position() {
        return nextIndex * intervalNanos;
    }

    /** The first start of an interval that an order given now is sure to be in time for. */
    public long nextOpportunity() {
        long earliest = clock.nanoTime() - originNanos + NOTICE_NANOS;
        return Math.max(nextIndex, earliest / intervalNanos + 1) * intervalNanos;
    }

    /** Gives an order for the next opportunity, and records the present phase up to then. Returns that run time. */
    public long change(LongFunction<Order> order) throws InterruptedException {
        long at = nextOpportunity();
        steer(order.apply(at));
        playUntil(at);
        return at;
    }

    public void playUntil(long runNanos) throws InterruptedException {
        while (position() < runNanos) {
            next(Double.NaN);
        }
    }

    /** Records the present phase up to and including the first interval that ends it. */
    public void playUntil(DoubleSupplier progress, Ending ending) throws InterruptedException {
        Interval latest;
        do {
            latest = next(progress.getAsDouble());
        } while (!ending.comesWith(latest));
    }

    public interface Ending {
        boolean comesWith(Interval latest) throws InterruptedException;
    }

    public void steer(Order order) throws InterruptedException {
        fleet.steer(order);
        listener.ordered(order);
    }

    /** The user has changed the run, which is now of this workload. */
    public void steered(Workload workload) {
        journal.steered(workload);
    }

    /** For a phase that will end sooner than planned, and so on a ramp has another mean. */
    public void retarget(@Nullable Double targetRate) {
        phase = phases.retarget(Objects.requireNonNull(phase), targetRate);
    }

    /** Records a phase of a known length. */
    public void play(PhaseKind kind, Duration length, @Nullable Double targetRate) throws InterruptedException {
        begin(kind, length, targetRate);
        long count = length.toNanos() / intervalNanos;
        for (long done = 1; done <= count; done++) {
            next((double) done / count);
        }
    }

    /** Waits for the next interval of the present phase. The progress is NaN when it is unknown. */
    public Interval next(double progress) throws InterruptedException {
        timetable.advanceTo(position());
        Interval interval = read(Objects.requireNonNull(phase).kind().name());
        phases.add(interval);
        listener.interval(interval, progress);
        afterInterval.run();
        scenario.failure().ifPresent(cause -> {
            throw new BenchmarkException(cause);
        });
        return interval;
    }

    /** Waits for an interval after the load has stopped. Its latencies still belong to the last phase. */
    public Interval settle() throws InterruptedException {
        // While a fault is being carried out or undone, silence does not mean that all has been read.
        while (timetable.windDown()) {
            readSettling();
        }
        return readSettling();
    }

    private Interval readSettling() throws InterruptedException {
        Interval interval = read(SETTLING);
        phases.addStragglers(interval, lengthOf(interval));
        listener.settling(interval);
        afterInterval.run();
        return interval;
    }

    /** The first interval after the load, made short, so that a run with nothing under way need not wait out a whole one. */
    public Interval settleBriefly() throws InterruptedException {
        shortIndex = nextIndex;
        lookout.shorten(shortIndex, FIRST_LOOK_NANOS);
        // A worker that fails here fails the reading too.
        fleet.onSurvivors(
                "ending the load",
                Fleet.BRIEF,
                worker -> worker.execute(new RunCommand.Shorten(shortIndex, FIRST_LOOK_NANOS)),
                cause -> {});
        return settle();
    }

    /** A short interval is as long as the worker that heard of it last made it, in whole milliseconds. */
    private long lengthOf(Interval interval) {
        if (interval.index() != shortIndex) {
            return intervalNanos;
        }
        long longest = interval.snapshots().values().stream()
                .mapToLong(Snapshot::elapsedNanos)
                .max()
                .orElseThrow();
        return Math.min(intervalNanos, Math.max(FIRST_LOOK_NANOS, longest / 1_000_000 * 1_000_000));
    }

    private void monitorLost(String cause) {
        journal.addFacts(Map.of("lost monitors", Map.of(cause, "after " + position() / 1_000_000_000 + " s")));
    }

    private Interval read(String phaseName) throws InterruptedException {
        Interval interval = fleet.interval(nextIndex, this::monitorLost);
        clocks.follow();
        warnWhenBehind();
        lookout.addTo(interval);
        scenario.observe(interval);
        long length = lengthOf(interval);
        listener.sampled(journal.append(interval, (position() - savedNanos) / 1e9, length / 1e9, phaseName));
        savedNanos += intervalNanos - length;
        nextIndex++;
        return interval;
    }

    /** Workers keep their own time, so no figure suffers; but what the coordinator decides comes late. */
    private void warnWhenBehind() {
        long behind = clock.nanoTime() - originNanos - position() - intervalNanos;
        if (behind > FAR_BEHIND_NANOS && !warnedOfLag) {
            warnedOfLag = true;
            listener.warning("the coordinator is " + behind / 1_000_000_000
                    + " s behind the load, so backlogs overshoot and faults come late; give it more CPU");
        }
    }
}
