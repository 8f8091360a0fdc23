package io.openmessaging.benchmark.worker;

import io.openmessaging.benchmark.load.HeapReserve;
import io.openmessaging.benchmark.load.Load;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Cuts a load into numbered intervals on the worker's own clock, and keeps them until they have been read. */
final class Ticker {
    private static final long MAX_PROBE_WAIT_NANOS = 400_000_000;

    private final Load load;
    private final ProbeSet probes;
    private final RunTime time;
    private final long intervalNanos;
    private final Consumer<Snapshot> observer;
    private final Thread thread = new Thread(this::run, "ticker");
    private final NavigableMap<Long, Snapshot> unread = new TreeMap<>();
    private long cuts;

    /** This interval and all later ones end earlier, by so much. */
    private volatile long shortIndex = Long.MAX_VALUE;

    private volatile long savedNanos;
    private volatile @Nullable String stoppedBecause;

    Ticker(Load load, ProbeSet probes, RunTime time, long intervalNanos, Consumer<Snapshot> observer) {
        this.observer = observer;
        this.load = load;
        this.probes = probes;
        this.time = time;
        this.intervalNanos = intervalNanos;
        thread.setUncaughtExceptionHandler((unused, failure) -> end(HeapReserve.explain(failure)));
    }

    void start() {
        time.start(thread);
    }

    void stop() {
        end("the run was stopped on this worker");
        thread.interrupt();
    }

    /** Ends one interval after this length, or now if that is past. Those after it are whole. Once in a run. */
    void shorten(long index, long lengthNanos) {
        long endNanos = Math.max(time.now(), index * intervalNanos + lengthNanos);
        savedNanos = Math.max(0, endOf(index) - endNanos);
        shortIndex = index;
        time.wake(thread);
    }

    private long endOf(long index) {
        return (index + 1) * intervalNanos - (index >= shortIndex ? savedNanos : 0);
    }

    synchronized Snapshot await(long index) throws InterruptedException {
        unread.headMap(index).clear();
        while (cuts <= index) {
            if (stoppedBecause != null) {
                throw new BenchmarkException(stoppedBecause);
            }
            wait();
        }
        Snapshot snapshot = unread.get(index);
        if (snapshot == null) {
            throw new BenchmarkException("interval " + index + " was given up when a later one was read");
        }
        return snapshot;
    }

    private void run() {
        try {
            awaitEndOf(-1);
            probes.sample(new Metrics(), probeWaitNanos());
            long cutAt = 0;
            for (long index = 0; stoppedBecause == null; index++) {
                long now = awaitEndOf(index);
                HeapReserve.check();
                // After a pause of the whole JVM, the intervals that it slept through are empty.
                for (; endOf(index + 1) <= now; index++) {
                    long end = endOf(index);
                    publish(new Snapshot(index, end - cutAt, new Metrics(), List.of(), false, 0));
                    cutAt = end;
                }
                Snapshot snapshot = load.cut(index, now - cutAt);
                cutAt = now;
                time.followWallClock();
                probes.sample(snapshot.metrics(), probeWaitNanos());
                observer.accept(snapshot);
                publish(snapshot);
            }
        } catch (InterruptedException e) {
            end("the run was stopped on this worker");
        }
    }

    private long probeWaitNanos() {
        return Math.min(intervalNanos / 2, MAX_PROBE_WAIT_NANOS);
    }

    private long awaitEndOf(long index) throws InterruptedException {
        long now = time.now();
        for (; now < endOf(index); now = time.now()) {
            time.parkUntil(endOf(index));
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
        return now;
    }

    private synchronized void publish(Snapshot snapshot) {
        unread.put(snapshot.index(), snapshot);
        cuts++;
        notifyAll();
    }

    private synchronized void end(String reason) {
        if (stoppedBecause == null) {
            stoppedBecause = reason;
        }
        notifyAll();
    }
}
