package io.openmessaging.benchmark.load.send;

import io.openmessaging.benchmark.load.HeapReserve;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.load.Pacer;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.load.ScheduleCursor;
import io.openmessaging.benchmark.load.SendSettings;
import io.openmessaging.benchmark.load.SenderSchedules;
import io.openmessaging.benchmark.load.payload.Payloads;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Receipt;
import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A thread that sends for its producers in turn: each message when it is due, or each batch when it is full or has
 * lingered. What is late goes at once. A producer whose window is full stands aside, and holds no other up.
 */
public final class Sender {
    /** A park overshoots by some 60 microseconds, which would be in every latency; so wake early and spin. */
    private static final long SPIN_NANOS = 100_000;
    /** Between messages that are closer than this, spinning would take too much of a core. */
    private static final long SPIN_FROM_GAP_NANOS = 450_000;

    /**
     * Waking costs some 5 microseconds of CPU. Where messages are closer than the first, the sender sleeps for at least
     * the second and then sends all that are due, which shows in {@code lateness}.
     */
    private static final long NAP_BELOW_GAP_NANOS = 2_000;

    private static final long NAP_NANOS = 100_000;

    /** How often a sender that waits in the driver looks whether its stint has ended. */
    private static final long LOOK_UP_NANOS = 50_000_000;

    private static final long IDLE_NANOS = TimeUnit.HOURS.toNanos(1);

    private final ProducerHandle[] outlets;
    /** The same outlets if their producers take batches, or none. */
    private final List<BatchProducerHandle> batchOutlets;

    private final Payloads.Source payloads;
    private final Supplier<Optional<String>> keys;
    private final SendRecorder recorder;
    private final RunTime time;

    /** Streams bring more senders than cores, and together they may spin no more than one sender a core would. */
    private final long spinFromGapNanos;

    private final SenderSchedules itinerary;
    private final Thread thread;
    private volatile boolean stopped;
    private volatile @Nullable Throwable death;

    Sender(
            List<ProducerHandle> outlets,
            List<BatchProducerHandle> batchOutlets,
            SendSettings traffic,
            Payloads.Source payloads,
            Supplier<Optional<String>> keys,
            SendRecorder recorder,
            RunTime time) {
        this.outlets = outlets.toArray(ProducerHandle[]::new);
        this.batchOutlets = batchOutlets;
        this.payloads = payloads;
        this.keys = keys;
        this.recorder = recorder;
        this.time = time;
        this.spinFromGapNanos = SPIN_FROM_GAP_NANOS
                * Math.max(1, time.streams() / Runtime.getRuntime().availableProcessors());
        this.itinerary = new SenderSchedules(
                outlets.stream().mapToInt(ProducerHandle::id).toArray(),
                traffic.allProducers(),
                traffic.arrivals(),
                traffic.seed());
        this.thread = new Thread(this::run, "sender-" + outlets.get(0).id());
        thread.setUncaughtExceptionHandler((unused, failure) -> death = failure);
    }

    public void start() {
        time.start(thread);
    }

    public void pace(Order.Pace pace) {
        itinerary.add(pace);
        time.wake(thread);
    }

    public void stopAt(long runNanos) {
        itinerary.endAt(runNanos);
        time.wake(thread);
    }

    /** The interrupt frees a thread that is blocked in the driver. */
    public void stopNow() {
        stopped = true;
        thread.interrupt();
    }

    /** Negative once the thread has ended. */
    long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
    }

    /** Of the time since the last call, the share in sends that returned only once acknowledged. */
    double blockedPercent(long elapsedNanos) {
        return 100.0 * recorder.takeBlockedNanos(elapsedNanos) / elapsedNanos;
    }

    /** Returns whether there is nothing more to send. */
    public boolean cut(Metrics metrics, List<Receipt> receipts) {
        HeapReserve.check();
        if (death != null) {
            throw new BenchmarkException("a sender stopped: " + BenchmarkException.describe(death), death);
        }
        // Outcomes first, so that no interval shows a message as finished before it shows it as sent.
        recorder.cut(metrics, receipts);
        return itinerary.cut(metrics, time.now());
    }

    private boolean goesOn() {
        return !stopped && !HeapReserve.isSpent();
    }

    private void run() {
        while (goesOn()) {
            ScheduleCursor stint = itinerary.current();
            if (stint == null) {
                park(time.now() + IDLE_NANOS);
            } else if (batchOutlets.isEmpty()) {
                follow(stint);
                stint.close();
            } else {
                followInBatches(stint);
                stint.close();
            }
        }
    }

    private void follow(ScheduleCursor stint) {
        Pacer pacer = stint.pacer();
        ProducerRotation turns = new ProducerRotation(outlets.length);
        FullWindows full = new FullWindows(time, turns::put);
        WakeDelays delays = new WakeDelays(stint, 0, recorder);
        while (goesOn()) {
            full.readmitFreed();
            int slot = turns.take();
            if (slot < 0) {
                if (!awaitRoom(stint, full)) {
                    return;
                }
                continue;
            }
            long round = turns.round(slot);
            long now = time.now();
            long due = pacer.flatOut() ? Math.max(pacer.dueNanos(round, slot), now) : pacer.dueNanos(round, slot);
            long until = stint.untilNanos();
            if (turns.place(slot) >= pacer.count() || due >= until) {
                // This producer is done, and is not put back.
                continue;
            }
            if (now < due) {
                now = awaitDue(stint, full, due, now, pacer.gapNanos(round) < NAP_BELOW_GAP_NANOS);
                until = stint.untilNanos();
                if (now < due || due >= until || stopped) {
                    turns.put(slot);
                    continue;
                }
                delays.woke(due, now);
            }
            ProducerHandle outlet = outlets[slot];
            if (outlet.window().full()) {
                full.add(slot, outlet.window());
            } else if (now < until + ScheduleCursor.GRACE_NANOS && stint.claim(1)) {
                outlet.send(keys.get(), payloads, pacer.flatOut() ? now : due, now);
                turns.advance(slot);
            } else {
                return;
            }
        }
    }

    private void followInBatches(ScheduleCursor stint) {
        BatchProducer.Batching batching = batchOutlets.get(0).batching();
        BatchSchedule schedule = new BatchSchedule(stint.pacer(), outlets.length, batching);
        FullWindows full = new FullWindows(time, schedule::readmit);
        WakeDelays delays = new WakeDelays(stint, batching.linger().toNanos(), recorder);
        while (goesOn() && !stint.closed()) {
            full.readmitFreed();
            long until = stint.untilNanos();
            long now = time.now();
            int slot = schedule.next(until);
            if (now >= until + ScheduleCursor.GRACE_NANOS) {
                return;
            }
            if (slot < 0) {
                if (!awaitRoom(stint, full)) {
                    return;
                }
            } else if (now < schedule.readyNanos(slot)) {
                awaitBatch(schedule.readyNanos(slot), delays);
            } else if (outlets[slot].window().full()) {
                schedule.setAside(slot);
                full.add(slot, outlets[slot].window());
            } else {
                sendBatch(stint, schedule, full, slot, now);
            }
        }
    }

    /** Never spins, which at one batch a millisecond would cost more than the batches. */
    private void awaitBatch(long readyNanos, WakeDelays delays) {
        park(readyNanos);
        long now = time.now();
        if (now >= readyNanos) {
            delays.woke(readyNanos, now);
        }
    }

    private void sendBatch(ScheduleCursor stint, BatchSchedule schedule, FullWindows full, int slot, long since) {
        BatchProducerHandle outlet = batchOutlets.get(slot);
        int due = schedule.size(slot, since, outlets[slot].window().room());
        if (full.addIfFull(slot, outlet, due)) {
            schedule.setAside(slot);
            return;
        }
        if (!outlet.awaitRoom(due, LOOK_UP_NANOS)) {
            return;
        }
        long now = time.now();
        int size = schedule.size(slot, now, outlets[slot].window().room());
        if (size > 0 && schedule.holdsBack(slot, size, now)) {
            return;
        }
        BatchTimes times = schedule.take(slot, size, now);
        if (size > 0 && stint.claim(size)) {
            outlet.send(times, size);
        }
    }

    /** Returns the time, which is before the due time when the message is no longer wanted, or may not be next. */
    private long awaitDue(ScheduleCursor stint, FullWindows full, long due, long since, boolean naps) {
        long wakeAt = due - since >= spinFromGapNanos ? due - SPIN_NANOS : due;
        if (naps) {
            wakeAt = Math.max(wakeAt, since + NAP_NANOS);
        }
        long now = since;
        for (; now < wakeAt; now = time.now()) {
            if (stopped || due >= stint.untilNanos() || full.anyFreed()) {
                return now;
            }
            park(wakeAt);
        }
        if (now < due) {
            time.spinUntil(due);
            now = Math.max(due, time.now());
        }
        return now;
    }

    /** For when no producer can send. False when none will under this stint. */
    private boolean awaitRoom(ScheduleCursor stint, FullWindows full) {
        // Flat out, nothing is owed at the end.
        long deadline = stint.untilNanos() + (stint.pacer().flatOut() ? 0 : ScheduleCursor.GRACE_NANOS);
        if (full.isEmpty() || time.now() >= deadline) {
            return false;
        }
        park(deadline);
        return true;
    }

    private void park(long untilNanos) {
        // A driver may leave the thread interrupted, and then a park would never wait.
        Thread.interrupted();
        if (!stopped) {
            time.parkUntil(untilNanos);
        }
    }
}
