package io.openmessaging.benchmark.worker;

import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultContext;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.InjectsFaults;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.spi.fault.SystemState;
import io.openmessaging.benchmark.spi.fault.SystemWatch;
import io.openmessaging.benchmark.spi.fault.WatchesSystem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The driver's part in a run's faults, on the lead worker: its watch of the system, and its own actions. */
final class DriverFaults implements AutoCloseable {
    private final Clock clock;
    private final RunTime time;
    private final Queue<Stamped> events = new ConcurrentLinkedQueue<>();
    private final Map<Integer, Hosted> actions = new ConcurrentHashMap<>();
    private volatile @Nullable SystemWatch watch;

    /** By the clock, since run time has no origin before the load. */
    private record Stamped(SystemEvent event, long clockNanos) {}

    DriverFaults(Clock clock, RunTime time) {
        this.clock = clock;
        this.time = time;
    }

    boolean watch(BenchmarkDriver driver, List<String> topics, List<String> subscriptions) throws InterruptedException {
        if (driver instanceof WatchesSystem watcher) {
            watch = watcher.watchSystem(
                    topics, subscriptions, event -> events.add(new Stamped(event, clock.nanoTime())));
        }
        return watch != null;
    }

    List<SystemEvent> takeEvents() {
        long origin = clock.nanoTime() - time.now();
        List<SystemEvent> taken = new ArrayList<>();
        for (Stamped next = events.poll(); next != null; next = events.poll()) {
            taken.add(next.event().at(Math.round((next.clockNanos() - origin) / 1e6) / 1e3));
        }
        return taken;
    }

    SystemState state() throws InterruptedException {
        SystemWatch open = watch;
        return open == null ? SystemState.SILENT : open.state();
    }

    void prepare(int id, BenchmarkDriver driver, Fault fault, List<String> topics, List<String> createdTopics) {
        if (!(driver instanceof InjectsFaults injector)) {
            throw new BenchmarkException("this driver has no fault '" + fault.type() + "'");
        }
        actions.put(id, new Hosted(injector.action(fault, new FaultContext() {
            @Override
            public List<String> topics() {
                return topics;
            }

            @Override
            public List<String> createdTopics() {
                return createdTopics;
            }

            @Override
            public SystemState state() throws InterruptedException {
                return DriverFaults.this.state();
            }

            @Override
            public FaultAction partOf(Fault other) {
                return injector.action(other, this);
            }
        })));
    }

    FaultAction action(int id) {
        return Objects.requireNonNull(actions.get(id));
    }

    /** Also ends what a coordinator that was lost had begun. */
    @Override
    public void close() throws InterruptedException {
        try (SystemWatch unused = watch) {
            for (Hosted action : actions.values()) {
                action.end();
            }
        }
    }

    /** A coordinator cannot interrupt a thread on another host, so an end does that, and waits for the beginning. */
    private static final class Hosted implements FaultAction {
        private final FaultAction action;
        private @Nullable Thread beginning;
        private boolean begun;
        private boolean ended;

        Hosted(FaultAction action) {
            this.action = action;
        }

        @Override
        public Optional<String> undoCommand() throws InterruptedException {
            return action.undoCommand();
        }

        @Override
        public void begin() throws InterruptedException {
            synchronized (this) {
                if (ended) {
                    return;
                }
                begun = true;
                beginning = Thread.currentThread();
            }
            try {
                action.begin();
            } finally {
                synchronized (this) {
                    beginning = null;
                    notifyAll();
                }
            }
        }

        @Override
        public void end() throws InterruptedException {
            if (takeEnd()) {
                action.end();
            }
        }

        private synchronized boolean takeEnd() throws InterruptedException {
            if (beginning != null) {
                beginning.interrupt();
            }
            while (beginning != null) {
                wait();
            }
            boolean due = begun && !ended;
            ended = true;
            return due;
        }

        @Override
        public FaultReport report(List<SystemEvent> seen) throws InterruptedException {
            return action.report(seen);
        }
    }
}
