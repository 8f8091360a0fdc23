package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Receipt;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A thread that sends for its producers in turn: each message when it is due, or each batch when it is full or has
 * lingered. What is late goes at once.
 */
final class Sender {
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

    private final Outlet[] outlets;
    /** The same outlets if their producers take batches, or none. */
    private final List<BatchOutlet> batchOutlets;

    private final Payloads.Source payloads;
    private final Supplier<Optional<String>> keys;
    private final SendRecorder recorder;
    private final RunTime time;
    private final Itinerary itinerary;
    private final Thread thread;
    private volatile boolean stopped;
    private volatile @Nullable Throwable death;

    Sender(
            List<Outlet> outlets,
            List<BatchOutlet> batchOutlets,
            int allProducers,
            Payloads.Source payloads,
            Supplier<Optional<String>> keys,
            SendRecorder recorder,
            RunTime time) {
        this.outlets = outlets.toArray(Outlet[]::new);
        this.batchOutlets = batchOutlets;
        this.payloads = payloads;
        this.keys = keys;
        this.recorder = recorder;
        this.time = time;
        this.itinerary = new Itinerary(outlets.stream().mapToInt(Outlet::id).toArray(), allProducers);
        this.thread = new Thread(this::run, "sender-" + outlets.get(0).id());
        thread.setUncaughtExceptionHandler((unused, failure) -> death = failure);
    }

    void start() {
        time.start(thread);
    }

    void pace(Order.Pace pace) {
        itinerary.add(pace);
        time.wake(thread);
    }

    void stopAt(long runNanos) {
        itinerary.endAt(runNanos);
        time.wake(thread);
    }

    /** The interrupt frees a thread that is blocked in the driver. */
    void stopNow() {
        stopped = true;
        thread.interrupt();
    }

    /** Negative once the thread has ended. */
    long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
    }

    /** Returns whether there is nothing more to send. */
    boolean cut(Metrics metrics, List<Receipt> receipts) {
        if (death != null) {
            throw new BenchmarkException("a sender stopped: " + BenchmarkException.describe(death), death);
        }
        // Outcomes first, so that no interval shows a message as finished before it shows it as sent.
        recorder.cut(metrics, receipts);
        return itinerary.cut(metrics, time.now());
    }

    private void run() {
        while (!stopped) {
            Stint stint = itinerary.current();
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

    private void follow(Stint stint) {
        Pacer pacer = stint.pacer();
        long round = 0;
        int slot = 0;
        for (long left = pacer.count(); left > 0 && !stopped; left--) {
            long due = pacer.dueNanos(round, slot);
            long now = time.now();
            if (now < due) {
                now = awaitDue(stint, due, now, pacer.gapNanos(round) < NAP_BELOW_GAP_NANOS);
            }
            Outlet outlet = outlets[slot];
            if (outlet.window().full()) {
                now = awaitRoom(stint, outlet);
            }
            if (pacer.flatOut()) {
                due = Math.max(due, now);
            }
            long until = stint.untilNanos();
            if (due >= until || now >= until + Stint.GRACE_NANOS || stopped || !stint.claim(1)) {
                return;
            }
            outlet.send(keys.get(), payloads, due, now);
            if (++slot == outlets.length) {
                slot = 0;
                round++;
            }
        }
    }

    private void followInBatches(Stint stint) {
        BatchSchedule schedule = new BatchSchedule(
                stint.pacer(), outlets.length, batchOutlets.get(0).batching());
        while (!stopped && !stint.closed()) {
            long until = stint.untilNanos();
            long now = time.now();
            int slot = schedule.next(until);
            if (slot < 0 || now >= until + Stint.GRACE_NANOS) {
                return;
            }
            long ready = schedule.readyNanos(slot);
            if (now < ready) {
                awaitBatch(ready);
            } else if (outlets[slot].window().full()) {
                awaitRoom(stint, outlets[slot]);
            } else {
                sendBatch(stint, schedule, slot, now);
            }
        }
    }

    /** Never spins, which at one batch a millisecond would cost more than the batches. */
    private void awaitBatch(long readyNanos) {
        park(readyNanos);
        long late = time.now() - readyNanos;
        if (late >= 0) {
            recorder.woke(late);
        }
    }

    private void sendBatch(Stint stint, BatchSchedule schedule, int slot, long since) {
        BatchOutlet outlet = batchOutlets.get(slot);
        if (!outlet.awaitRoom(schedule.size(slot, since, outlets[slot].window().room()), LOOK_UP_NANOS)) {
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

    /** Returns the time, which is before the due time only when the message is no longer wanted. */
    private long awaitDue(Stint stint, long due, long since, boolean naps) {
        long wakeAt = due - since >= SPIN_FROM_GAP_NANOS ? due - SPIN_NANOS : due;
        if (naps) {
            wakeAt = Math.max(wakeAt, since + NAP_NANOS);
        }
        long now = since;
        for (; now < wakeAt; now = time.now()) {
            if (stopped || due >= stint.untilNanos()) {
                return now;
            }
            park(wakeAt);
        }
        if (now < due) {
            time.spinUntil(due);
            now = Math.max(due, time.now());
        }
        recorder.woke(now - due);
        return now;
    }

    private long awaitRoom(Stint stint, Outlet outlet) {
        long now = time.now();
        for (; outlet.window().full() && !stopped && now < stint.untilNanos() + Stint.GRACE_NANOS; now = time.now()) {
            outlet.window().awaitRoom(stint.untilNanos() + Stint.GRACE_NANOS);
        }
        return now;
    }

    private void park(long untilNanos) {
        // A driver may leave the thread interrupted, and then a park would never wait.
        Thread.interrupted();
        if (!stopped) {
            time.parkUntil(untilNanos);
        }
    }
}
