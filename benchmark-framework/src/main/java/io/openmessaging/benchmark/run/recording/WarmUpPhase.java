package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.value.Warmup;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.PhaseKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.LongFunction;

/** Starts a run's recording, plays its warm-up, and hands over to what follows with no queue left. */
public final class WarmUpPhase {
    private static final long SECOND_NANOS = 1_000_000_000;

    private final Warmup warmup;
    private final double rate;
    private final Recording recording;
    private final BooleanSupplier allFinished;
    private final BooleanSupplier allRead;
    private final WarmUpTrend trend;
    private final List<StreamQueue> queues = new ArrayList<>();
    /** A stated warm-up starts within its first interval, so that it ends with one and leaves their length alone. */
    private final long startNanos;

    private final long endNanos;

    /**
     * @param rate 0 for flat out
     * @param allFinished whether everything that was sent has had its outcome
     */
    public WarmUpPhase(
            Warmup warmup,
            double rate,
            double subscriptions,
            Recording recording,
            BooleanSupplier allFinished,
            BooleanSupplier allRead) {
        this.warmup = warmup;
        this.rate = rate;
        this.recording = recording;
        this.allFinished = allFinished;
        this.allRead = allRead;
        this.trend = new WarmUpTrend(rate, subscriptions, recording.interval());
        this.startNanos =
                Math.floorMod(-warmup.stated().toNanos(), recording.interval().toNanos());
        this.endNanos = startNanos + warmup.stated().toNanos();
        trend.startsLate(startNanos / 1e9);
    }

    /** Also looks for a queue in each of a workload's streams and groups. */
    public WarmUpPhase watching(Workload workload) {
        if (rate == 0) {
            return this;
        }
        Map<String, Workload> streams = workload.streams();
        streams.forEach((name, stream) ->
                queues.add(new StreamQueue(stream, rate * workload.shareOf(name), recording.interval(), startNanos)));
        if (streams.isEmpty() && !workload.messaging().groupsApart().isEmpty()) {
            queues.add(new StreamQueue(workload, rate, recording.interval(), startNanos));
        }
        return this;
    }

    /** Goes straight on to a schedule, unless a queue must go first. Returns the run time at which that begins. */
    public long runInto(LongFunction<Order.Pace> next) throws InterruptedException {
        if (warmup.isNone()) {
            recording.start(next.apply(0));
            return 0;
        }
        boolean queueLeft = warmup.automatic() ? untilSteady(false) : forStatedTime(next);
        if (queueLeft) {
            recording.begin(PhaseKind.READY, Duration.ZERO, null);
            stopAndAwaitEmpty();
            return recording.change(next::apply);
        }
        return warmup.automatic() ? recording.change(at -> handOver(next.apply(at))) : recording.position();
    }

    /** Ends with nothing under way. Only for a run that has a warm-up. */
    public void runOut() throws InterruptedException {
        if (warmup.automatic()) {
            untilSteady(true);
        } else {
            recording.start(new Order.Pace(startNanos, endNanos, rate, Order.UNLIMITED));
            recording.play(PhaseKind.WARM_UP, Duration.ofNanos(endNanos), rate > 0 ? rate : null);
        }
        stopAndAwaitEmpty();
    }

    /** Returns whether a queue is left. */
    private boolean untilSteady(boolean endsInAStop) throws InterruptedException {
        recording.start(from(0));
        recording.begin(PhaseKind.WARM_UP, Duration.ZERO, rate > 0 ? rate : null);
        // Flat out, what the hand-over makes a JVM compile would come straight out of the rate.
        boolean stopIsNew = endsInAStop || rate == 0;
        boolean dropped = false;
        while (!trend.isSteady() && !trend.isSaturated() && recording.position() < Warmup.LIMIT.toNanos()) {
            observe(recording.next(Double.NaN));
            if (stopIsNew && trend.compilersAreBusy() && (rate == 0 || !trend.hasQueue())) {
                // The first stop makes a JVM discard code that it compiled for a load without end, so have it early.
                stopIsNew = false;
                restart();
            } else if (!dropped && rate > 0 && trend.compilersAreQuiet() && trend.hasQueue()) {
                // What piled up while the JVMs were cold could take far longer to work off than to drop.
                dropped = true;
                restart();
            }
        }
        return queueIsLeft();
    }

    private void observe(Interval interval) {
        trend.add(interval);
        queues.forEach(queue -> queue.add(interval));
    }

    private boolean queueIsLeft() {
        return trend.hasQueue() || queues.stream().anyMatch(StreamQueue::isLeft);
    }

    private void restart() throws InterruptedException {
        stopAndAwaitEmpty();
        recording.change(this::from);
        trend.restart();
        queues.forEach(StreamQueue::restart);
    }

    /** What follows is ordered from the start, so that a late coordinator cannot stretch the stated time. */
    private boolean forStatedTime(LongFunction<Order.Pace> next) throws InterruptedException {
        Order.Pace after = next.apply(endNanos);
        if (continues(after)) {
            recording.start(new Order.Pace(startNanos, after.untilNanos(), rate, Order.UNLIMITED));
        } else {
            recording.start(new Order.Pace(startNanos, endNanos, rate, Order.UNLIMITED), after);
        }
        recording.begin(PhaseKind.WARM_UP, warmup.stated(), rate > 0 ? rate : null);
        while (recording.position() + SECOND_NANOS < endNanos) {
            observe(recording.next((double) recording.position() / endNanos));
        }
        boolean queueLeft = queueIsLeft();
        if (queueLeft) {
            recording.steer(new Order.Stop(endNanos));
        }
        recording.playUntil(endNanos);
        return queueLeft;
    }

    /** One schedule covers the warm-up and what follows where it can, so that late work stays late. */
    private Order handOver(Order.Pace after) {
        return continues(after) ? new Order.Stop(after.untilNanos()) : after;
    }

    private boolean continues(Order.Pace after) {
        return after.perSecond() == rate
                && after.changes().isEmpty()
                && !after.bursts()
                && after.count() == Order.UNLIMITED;
    }

    private Order.Pace from(long runNanos) {
        return new Order.Pace(runNanos, Order.UNLIMITED, rate, Order.UNLIMITED);
    }

    /** What the consumers no longer get is not waited for: the ledger will tell what became of it. */
    private void stopAndAwaitEmpty() throws InterruptedException {
        recording.steer(new Order.Stop(recording.position()));
        // The next schedule starts after at least one more interval.
        recording.steer(
                new Order.SkipWork(recording.position() + recording.interval().toNanos()));
        long readAt = recording.position();
        Interval latest;
        do {
            latest = recording.next(Double.NaN);
            if (latest.metrics().counter(Names.RECEIVED) + latest.metrics().counter(Names.ACKNOWLEDGED) > 0) {
                readAt = recording.position();
            }
        } while (!latest.finished()
                || !allFinished.getAsBoolean()
                || (!allRead.getAsBoolean() && recording.position() - readAt < 2 * SECOND_NANOS));
    }
}
