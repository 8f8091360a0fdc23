package io.openmessaging.benchmark.planted;

import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.worker.Command;
import io.openmessaging.benchmark.worker.LocalWorker;
import io.openmessaging.benchmark.worker.ProbeReply;
import io.openmessaging.benchmark.worker.RunCommand;
import io.openmessaging.benchmark.worker.Worker;

/** A local worker on a stepped clock, which moves on whenever the coordinator waits for an interval. */
public final class SteppedWorker implements Worker {
    private final Worker station;
    private final SteppedClock clock;
    private final boolean probes;
    private volatile RunCommand.Start start;
    private volatile long savedNanos;

    public SteppedWorker(String name, SteppedClock clock) {
        this(name, clock, true);
    }

    public SteppedWorker(String name, SteppedClock clock, boolean probes) {
        this.probes = probes;
        this.station = new LocalWorker(name, clock);
        this.clock = clock;
    }

    @Override
    public String name() {
        return station.name();
    }

    @Override
    @SuppressWarnings("unchecked")
    public <R> R execute(Command<R> command) throws InterruptedException {
        if (!probes && command instanceof RunCommand.Watch) {
            return (R) ProbeReply.NONE;
        }
        if (command instanceof RunCommand.Start started) {
            start = started;
            savedNanos = 0;
        }
        if (command instanceof RunCommand.Shorten shorten) {
            savedNanos = start.intervalNanos() - shorten.lengthNanos();
        }
        return station.execute(command);
    }

    @Override
    public Snapshot snapshot(long index) throws InterruptedException {
        clock.advanceTo(start.originNanos() + (index + 1) * start.intervalNanos() - savedNanos);
        return station.snapshot(index);
    }
}
