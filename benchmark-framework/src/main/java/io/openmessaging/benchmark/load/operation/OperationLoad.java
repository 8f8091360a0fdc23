package io.openmessaging.benchmark.load.operation;

import io.openmessaging.benchmark.load.Closing;
import io.openmessaging.benchmark.load.Load;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.operation.Operation;
import io.openmessaging.benchmark.spi.operation.OperationDriver;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One worker's operations: lanes that each perform one at a time, when it is due. A late one goes at once. */
public final class OperationLoad implements Load {
    private static final Duration CLOSE_LIMIT = Duration.ofSeconds(10);
    private static final long IDLE_NANOS = TimeUnit.HOURS.toNanos(1);
    private static final long LOOK_AGAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final OperationRecorder recorder = new OperationRecorder();
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final AtomicBoolean stopped = new AtomicBoolean();
    private final RunTime time;
    private final int lanes;
    private final OperationSchedule schedule;
    private final Operation operation;
    private volatile @Nullable Throwable death;

    public OperationLoad(OperationDriver driver, Operation.Share share, RunTime time) {
        this.time = time;
        this.lanes = share.lanes();
        this.schedule = new OperationSchedule(share.worker(), share.workers());
        this.operation = driver.open(share, recorder);
    }

    /** Carries the operation's facts and checks into the result. */
    public Probe probe() {
        return new Probe() {
            @Override
            public String name() {
                return Names.OPERATION;
            }

            @Override
            public void sample(MetricSink sink) {}

            @Override
            public Map<String, String> facts() {
                return operation.facts();
            }

            @Override
            public List<Check> checks() {
                return operation.checks();
            }
        };
    }

    /** On the load's own threads, so that closing it ends this work too. */
    public void prepare() throws InterruptedException, ExecutionException {
        onEach(1, lane -> operation.prepare());
        onEach(lanes, operation::warmUp);
    }

    public void warmingUp(boolean on) throws InterruptedException, ExecutionException {
        onEach(1, lane -> operation.warmingUp(on));
    }

    private void onEach(int count, SetUp step) throws InterruptedException, ExecutionException {
        List<FutureTask<Integer>> tasks = IntStream.range(0, count)
                .mapToObj(lane -> new FutureTask<>(() -> {
                    step.on(lane);
                    return lane;
                }))
                .toList();
        tasks.forEach(task -> spawn("prepare", task));
        for (FutureTask<Integer> task : tasks) {
            task.get();
        }
    }

    @Override
    public void start() {
        recorder.forgetAllButErrors();
        IntStream.range(0, lanes).forEach(lane -> spawn("lane-" + lane, () -> follow(lane)));
        operation.backgroundPeriod().ifPresent(period -> spawn("background", () -> repeat(period.toNanos())));
    }

    private synchronized void spawn(String name, Runnable work) {
        if (stopped.get()) {
            throw new BenchmarkException("the run was stopped on this worker");
        }
        Thread thread = new Thread(work, name);
        thread.setUncaughtExceptionHandler((unused, failure) -> death = failure);
        threads.add(thread);
        time.start(thread);
    }

    @Override
    public void steer(Order order) {
        schedule.steer(order);
        threads.stream().filter(Thread::isAlive).forEach(time::wake);
    }

    private void follow(int lane) {
        while (!stopped.get()) {
            schedule.take().ifPresentOrElse(ticket -> perform(lane, ticket), () -> park(time.now() + IDLE_NANOS));
        }
    }

    private void perform(int lane, OperationSchedule.Ticket ticket) {
        long now = time.now();
        boolean waited = now < ticket.dueNanos();
        for (; now < ticket.dueNanos() && !stopped.get(); now = time.now()) {
            park(ticket.dueNanos());
        }
        if (stopped.get() || !schedule.begin(ticket, now)) {
            return;
        }
        if (waited && ticket.paced()) {
            recorder.time(Names.WAKE_DELAY, now - ticket.dueNanos());
        }
        OperationRecorder.Pending turn = recorder
        .new Pending(lane, ticket.paced() ? OptionalLong.of(now - ticket.dueNanos()) : OptionalLong.empty());
        try {
            operation.perform(turn);
            recorder.completed(turn, now, time.now());
        } catch (Exception e) {
            recorder.failed(e, now, time.now());
        }
    }

    private void repeat(long periodNanos) {
        long dueNanos = 0;
        while (!stopped.get()) {
            long now = time.now();
            if (now < dueNanos || !schedule.isOn(now)) {
                park(Math.max(dueNanos, now + LOOK_AGAIN_NANOS));
                continue;
            }
            dueNanos = now + periodNanos;
            OperationRecorder.Pending turn = recorder.new Pending(0, OptionalLong.empty());
            try {
                operation.performInBackground(turn);
                recorder.keep(turn);
            } catch (Exception e) {
                recorder.error("background", BenchmarkException.describe(e), 1);
            }
        }
    }

    private void park(long untilNanos) {
        // A driver may leave the thread interrupted, and then a park would never wait.
        Thread.interrupted();
        if (!stopped.get()) {
            time.parkUntil(untilNanos);
        }
    }

    @Override
    public Snapshot cut(long index, long elapsedNanos) {
        if (death != null) {
            throw new BenchmarkException("a lane stopped: " + BenchmarkException.describe(death), death);
        }
        // Outcomes first, so that no interval shows an operation as ended before it shows it as begun.
        Metrics metrics = recorder.cut();
        boolean finished = schedule.cut(metrics, time.now());
        return new Snapshot(index, elapsedNanos, metrics, List.of(), finished, 0);
    }

    /** Waits for the lanes first, so that none creates anything after the clean-up has looked. */
    @Override
    public synchronized List<String> close() {
        if (stopped.getAndSet(true)) {
            return List.of();
        }
        threads.forEach(Thread::interrupt);
        List<AutoCloseable> ends =
                threads.stream().<AutoCloseable>map(thread -> thread::join).toList();
        return Stream.of(
                        Closing.within(CLOSE_LIMIT, "operations under way", ends),
                        Closing.within(CLOSE_LIMIT, "operation", List.of(operation)))
                .flatMap(Optional::stream)
                .toList();
    }

    private interface SetUp {
        void on(int lane) throws Exception;
    }
}
