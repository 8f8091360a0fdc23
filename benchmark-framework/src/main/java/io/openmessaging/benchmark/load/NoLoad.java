package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Snapshot;
import java.util.List;

/** A monitor's load: its intervals hold only what probes add. */
public final class NoLoad implements Load {
    @Override
    public void start() {}

    @Override
    public void steer(Order order) {}

    @Override
    public Snapshot cut(long index, long elapsedNanos) {
        return new Snapshot(index, elapsedNanos, new Metrics(), List.of(), true, 0);
    }

    @Override
    public List<String> close() {
        return List.of();
    }
}
