package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.load.Daemons;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.text.Quantities;
import io.openmessaging.benchmark.worker.Worker;
import io.openmessaging.benchmark.worker.omb.OmbRoutes;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Who has this worker: one Brokerlab run, or an OMB coordinator, or nobody. Ends a run whose coordinator is silent. */
final class WorkerLeases implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WorkerServer.class);
    private static final int LOOKS_PER_LIMIT = 40;

    private final Duration silence;
    private final Protocol.Grant grant;
    private final Supplier<Worker> stations;
    private final OmbRoutes omb;
    private final ScheduledExecutorService watchdog =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("watchdog"));
    private volatile @Nullable Lease lease;

    WorkerLeases(Limits limits, Supplier<Worker> stations, OmbRoutes omb) {
        this.silence = limits.silence();
        this.grant = new Protocol.Grant(silence, limits.bodyBytes());
        this.stations = stations;
        this.omb = omb;
        long period = silence.toNanos() / LOOKS_PER_LIMIT;
        var unused = watchdog.scheduleWithFixedDelay(this::endIfSilent, period, period, TimeUnit.NANOSECONDS);
    }

    /** Waits to learn whether a present holder is alive, so that a command can be repeated straight after a crash. */
    synchronized Protocol.Grant claim(String run, String holder) throws InterruptedException {
        long askedAt = System.nanoTime();
        for (Lease held = lease; held != null && !held.isFor(run); held = lease) {
            if (held.heardAtNanos() - askedAt > 0) {
                throw busy(held);
            }
            TimeUnit.NANOSECONDS.timedWait(this, silence.toNanos() / LOOKS_PER_LIMIT);
        }
        if (omb.inUse()) {
            throw new Refusal(
                    Protocol.BUSY,
                    "an OMB coordinator is using it; wait for that run, or if it is gone, send POST /stop-all");
        }
        if (lease == null) {
            lease = new Lease(run, holder, stations.get());
            LOG.info("Claimed by the coordinator at {}", holder);
        }
        return grant;
    }

    /** Any call of a run shows that its coordinator is alive. */
    Lease heardFrom(String run) {
        Lease held = lease;
        if (held == null || !held.isFor(run)) {
            throw new Refusal(
                    Protocol.RUN_IS_OVER,
                    "it no longer has this run: it was restarted, or heard nothing from the coordinator for "
                            + Quantities.format(silence));
        }
        held.heard();
        return held;
    }

    synchronized void release(String run) {
        Lease held = lease;
        if (held != null && held.isFor(run)) {
            end(held);
            LOG.info("Released");
        }
    }

    /** OMB's coordinator has no identity, so it gets nothing while one of ours has the worker. */
    Optional<byte[]> serveOmb(String route, byte[] body) throws IOException, InterruptedException, ExecutionException {
        Lease held = lease;
        if (held != null) {
            throw busy(held);
        }
        if (!route.equals(OmbRoutes.INITIALIZE)) {
            return omb.serve(route, body);
        }
        synchronized (this) {
            if (lease != null) {
                throw busy(lease);
            }
            return omb.serve(route, body);
        }
    }

    private void endIfSilent() {
        Lease held = lease;
        if (held != null && System.nanoTime() - held.heardAtNanos() > silence.toNanos()) {
            LOG.warn(
                    "The coordinator at {} has been silent for {}; stopping its load. Its topics stay.",
                    held.holder(),
                    Quantities.format(silence));
            end(held);
        }
    }

    /** Holds the lock until the clients are closed, so that the next run starts on a quiet worker. */
    private synchronized void end(Lease ended) {
        if (ended.equals(lease)) {
            lease = null;
            try {
                ended.end().forEach(LOG::warn);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } catch (RuntimeException e) {
                LOG.warn("Closing the run failed: {}", BenchmarkException.describe(e), e);
            }
        }
    }

    private static Refusal busy(Lease held) {
        return new Refusal(
                Protocol.BUSY,
                "it is busy with a run of the coordinator at " + held.holder()
                        + "; wait for that run to end, and check that the worker is not listed under two names");
    }

    @Override
    public void close() {
        watchdog.shutdown();
        Lease held = lease;
        if (held != null) {
            end(held);
        }
        omb.close();
    }
}
