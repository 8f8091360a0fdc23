package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.load.Daemons;
import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.worker.Command;
import io.openmessaging.benchmark.worker.RunCommand;
import io.openmessaging.benchmark.worker.Worker;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * One coordinator's hold on this worker. Each has a station of its own, so nothing that is late from one run can reach
 * the next.
 */
final class Lease {
    private static final int CALLS_REMEMBERED = 64;

    private final String run;
    private final String holder;
    private final Worker station;
    private final ExecutorService threads = Executors.newCachedThreadPool(Daemons.named("command"));
    private final NavigableMap<Long, Future<Object>> calls = new TreeMap<>();
    private volatile long heardAtNanos = System.nanoTime();

    Lease(String run, String holder, Worker station) {
        this.run = run;
        this.holder = holder;
        this.station = station;
    }

    boolean isFor(String otherRun) {
        return run.equals(otherRun);
    }

    /** The coordinator's address. */
    String holder() {
        return holder;
    }

    void heard() {
        heardAtNanos = System.nanoTime();
    }

    long heardAtNanos() {
        return heardAtNanos;
    }

    Snapshot snapshot(long index) throws InterruptedException {
        return station.snapshot(index);
    }

    /** A call whose number is known gets the first one's outcome. */
    Object execute(long number, Command<?> command) throws InterruptedException, ExecutionException {
        try {
            return call(number, command).get();
        } catch (CancellationException | java.util.concurrent.RejectedExecutionException e) {
            throw new Refusal(Protocol.RUN_IS_OVER, "the run was ended on this worker");
        }
    }

    private synchronized Future<Object> call(long number, Command<?> command) {
        calls.headMap(number - CALLS_REMEMBERED).values().removeIf(Future::isDone);
        return calls.computeIfAbsent(number, unused -> threads.submit(() -> carryOut(command)));
    }

    private Object carryOut(Command<?> command) throws InterruptedException {
        try {
            return station.execute(command);
        } finally {
            if (threads.isShutdown()) {
                // The command may have opened a driver after the lease ended.
                Thread.interrupted();
                station.execute(new RunCommand.Close());
            }
        }
    }

    /** Stops the load and closes all that the run opened. Returns what could not be closed. */
    List<String> end() throws InterruptedException {
        synchronized (this) {
            threads.shutdown();
            calls.values().forEach(call -> call.cancel(true));
        }
        return station.execute(new RunCommand.Close());
    }
}
