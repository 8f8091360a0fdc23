package io.openmessaging.benchmark.worker;

import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.load.HeapReserve;
import io.openmessaging.benchmark.load.NoLoad;
import io.openmessaging.benchmark.loader.ContextLoader;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The worker in this JVM. It holds at most one run, and is as good as new once that is closed. */
public final class LocalWorker implements Worker {
    final BorrowedFiles borrowed = new BorrowedFiles();

    private final String name;
    private final Clock clock;
    private final Consumer<Snapshot> observer;
    private final AtomicReference<@Nullable Session> session = new AtomicReference<>();

    public LocalWorker(String name, Clock clock) {
        this(interval -> {}, name, clock);
    }

    /** The observer sees each interval as it is cut, and must not change it. */
    public LocalWorker(String name, Clock clock, Consumer<Metrics> observer) {
        this(
                interval -> observer.accept(
                        interval.plus(interval.streams().values()).metrics()),
                name,
                clock);
    }

    private LocalWorker(Consumer<Snapshot> observer, String name, Clock clock) {
        this.observer = observer;
        this.name = name;
        this.clock = clock;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public <R> R execute(Command<R> command) throws InterruptedException {
        Session open = session.get();
        try (ContextLoader unused = open == null ? ContextLoader.of(null) : open.enter()) {
            return carryOut(command);
        }
    }

    private <R> R carryOut(Command<R> command) throws InterruptedException {
        try {
            return command.applyTo(this);
        } catch (InterruptedException | BenchmarkException e) {
            throw e;
        } catch (Exception | LinkageError | OutOfMemoryError e) {
            throw new BenchmarkException(
                    e instanceof OutOfMemoryError ? HeapReserve.explain(e) : BenchmarkException.describe(e), e);
        }
    }

    @Override
    public Snapshot snapshot(long index) throws InterruptedException {
        return session().ticker().await(index);
    }

    void open(Settings driverFile) throws IOException, InterruptedException {
        BenchmarkDriver driver = Drivers.instantiate(driverFile);
        Session opened = new Session(driver, driverFile, clock, observer);
        adopt(opened);
        Session.initialize(driver, driverFile);
    }

    /** This worker as one stream's commands see it. */
    LocalWorker within(String stream) {
        LocalWorker view = new LocalWorker(name, clock);
        view.adopt(session().stream(stream));
        return view;
    }

    void openAsMonitor() {
        adopt(new Session(null, Settings.EMPTY, clock, observer));
        session().load(NoLoad.class, time -> new NoLoad());
    }

    private void adopt(Session opened) {
        if (!session.compareAndSet(null, opened)) {
            throw new BenchmarkException("a run is in progress on this worker");
        }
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
        try {
            return open == null ? List.of() : open.close();
        } finally {
            borrowed.delete();
        }
    }
}
