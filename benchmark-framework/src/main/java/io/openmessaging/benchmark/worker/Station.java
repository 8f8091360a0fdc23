package io.openmessaging.benchmark.worker;

import io.openmessaging.benchmark.config.Drivers;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The worker in this JVM. It holds at most one run, and is as good as new once that is closed. */
public final class Station implements Worker {
    private final String name;
    private final Clock clock;
    private final AtomicReference<@Nullable Session> session = new AtomicReference<>();

    public Station(String name, Clock clock) {
        this.name = name;
        this.clock = clock;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public <R> R execute(Command<R> command) throws InterruptedException {
        try {
            return command.applyTo(this);
        } catch (InterruptedException | BenchmarkException e) {
            throw e;
        } catch (Exception | LinkageError e) {
            throw new BenchmarkException(BenchmarkException.describe(e), e);
        }
    }

    @Override
    public long toOwnClock(long coordinatorNanos) {
        return coordinatorNanos;
    }

    @Override
    public Snapshot snapshot(long index) throws InterruptedException {
        return session().snapshot(index);
    }

    void open(Settings driverFile) throws IOException, InterruptedException {
        Session opened = new Session(Drivers.instantiate(driverFile), clock);
        if (!session.compareAndSet(null, opened)) {
            throw new BenchmarkException("a run is in progress on this worker");
        }
        opened.initialize(driverFile);
    }

    Session session() {
        Session open = session.get();
        if (open == null) {
            throw new BenchmarkException("no run is open on this worker");
        }
        return open;
    }

    List<String> closeLoad() {
        Session open = session.get();
        return open == null ? List.of() : open.closeLoad();
    }

    List<String> close() {
        Session open = session.getAndSet(null);
        return open == null ? List.of() : open.close();
    }
}
