package io.openmessaging.benchmark.worker;

import io.openmessaging.benchmark.load.NoLoad;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.spi.Probe;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Samples a probe in the coordinator's own process, in the same intervals as the workers. */
public final class CoordinatorProbes implements AutoCloseable {
    private final ProbeSet probes = new ProbeSet();
    private final RunTime time;
    private final boolean idle;
    private @Nullable Ticker ticker;

    /** With no probes it does nothing, and starts no thread. */
    public CoordinatorProbes(Clock clock, List<Probe> watched) {
        this.time = new RunTime(clock);
        this.idle = watched.isEmpty();
        probes.add(watched);
    }

    public ProbeReply warmUp() throws InterruptedException {
        return probes.warmUp();
    }

    public void start(long originNanos, long intervalNanos) {
        if (!idle) {
            time.startAt(originNanos, 0);
            ticker = new Ticker(new NoLoad(), probes, time, intervalNanos, interval -> {});
            ticker.start();
        }
    }

    /** As the workers do, or the run would wait for this one's whole interval. */
    public void shorten(long index, long lengthNanos) {
        if (ticker != null) {
            ticker.shorten(index, lengthNanos);
        }
    }

    /** Waits for its own figures of that interval, and adds them. */
    public void addTo(Interval interval) throws InterruptedException {
        if (ticker != null) {
            interval.metrics().merge(ticker.await(interval.index()).metrics());
        }
    }

    public ProbeReply finish() throws InterruptedException {
        stop();
        return probes.evidence(Map.of());
    }

    @Override
    public void close() {
        stop();
        probes.close(Duration.ofSeconds(1));
    }

    private void stop() {
        if (ticker != null) {
            ticker.stop();
        }
    }
}
