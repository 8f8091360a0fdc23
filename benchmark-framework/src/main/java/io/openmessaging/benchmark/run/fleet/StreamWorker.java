package io.openmessaging.benchmark.run.fleet;

import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.probe.Host;
import io.openmessaging.benchmark.worker.Command;
import io.openmessaging.benchmark.worker.StreamCommand;
import io.openmessaging.benchmark.worker.Worker;

/** A worker as one stream's set-up sees it: every command goes to that stream's driver and load. */
record StreamWorker(Worker worker, String stream) implements Worker {
    @Override
    public String name() {
        return worker.name();
    }

    @Override
    public Host host() {
        return worker.host();
    }

    @Override
    public boolean lost() {
        return worker.lost();
    }

    @Override
    public <R> R execute(Command<R> command) throws InterruptedException {
        return worker.execute(new StreamCommand.InStream<>(stream, command));
    }

    @Override
    public Snapshot snapshot(long index) throws InterruptedException {
        return worker.snapshot(index).ofStream(stream);
    }
}
