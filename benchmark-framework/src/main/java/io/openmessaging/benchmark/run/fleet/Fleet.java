package io.openmessaging.benchmark.run.fleet;

import io.openmessaging.benchmark.load.Daemons;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.text.Quantities;
import io.openmessaging.benchmark.worker.Command;
import io.openmessaging.benchmark.worker.LocalWorker;
import io.openmessaging.benchmark.worker.MessagingCommand;
import io.openmessaging.benchmark.worker.RunCommand;
import io.openmessaging.benchmark.worker.Worker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Speaks to all workers of a run at once. Every call has a time limit, and its failure names the worker. Monitors are
 * left out unless a method says otherwise, and one that is lost is given up until the next run.
 */
public final class Fleet implements AutoCloseable {
    /** For commands that wait for nothing outside the worker. */
    public static final Duration BRIEF = Timeouts.scaled(Duration.ofSeconds(30));

    /** For commands that bound themselves. */
    public static final Duration NO_LIMIT = Duration.ofDays(365);

    private static final Duration CLAIM_LIMIT = Duration.ofSeconds(90);

    /** After the workers have answered, so that a monitor that hangs holds the run up only briefly. */
    private static final Duration MONITOR_LIMIT = Timeouts.scaled(Duration.ofSeconds(5));

    private final Workers workers;
    private final Consumer<String> warnings;
    private final Queue<String> monitorLosses = new ConcurrentLinkedQueue<>();
    private final Set<Worker> givenUp = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads;

    public Fleet(Workers workers, Consumer<String> warnings) {
        this(workers, warnings, Executors.newCachedThreadPool(Daemons.named("fleet")));
    }

    private Fleet(Workers workers, Consumer<String> warnings, ExecutorService threads) {
        this.threads = threads;
        this.workers = workers;
        this.warnings = warnings;
    }

    /** Sends every command to one stream on these workers. It ends with this fleet, and is not closed by itself. */
    public Fleet within(String stream, Workers turn) {
        return new Fleet(turn.within(stream), warnings, threads);
    }

    public Workers workers() {
        return workers;
    }

    /** Takes every host for this run, monitors too. Closing gives them back. */
    public void claim() throws InterruptedException {
        call(workers.all(), "connecting", CLAIM_LIMIT, worker -> {
            worker.claim();
            return Command.Done.DONE;
        });
    }

    public Worker lead() {
        return workers.all().get(0);
    }

    public <R> R onLead(String doing, Duration limit, Command<R> command) throws InterruptedException {
        return on(lead(), doing, limit, command);
    }

    /** Opens a run on the lead alone. */
    public void openLead(Settings driver, Duration limit) throws InterruptedException {
        call(
                List.of(lead()),
                "starting the driver",
                limit,
                worker -> worker.execute(new RunCommand.Open(FileLoans.lend(driver, worker))));
    }

    /** The limit begins anew whenever the driver is waiting out a quota. */
    public <R> R onLeadDespiteQuotas(String doing, Duration limit, Command<R> command) throws InterruptedException {
        return despiteQuotas(lead(), doing, limit, command);
    }

    /** For clean-up, despite quotas: on the lead, or if that is lost, on the first worker that is not. */
    public <R> R onFirstSurvivor(String doing, Duration limit, Command<R> command) throws InterruptedException {
        for (Iterator<Worker> rest = workers.loaded().iterator(); ; ) {
            Worker worker = rest.next();
            try {
                return despiteQuotas(worker, doing, limit, command);
            } catch (BenchmarkException e) {
                if (!worker.lost() || !rest.hasNext()) {
                    throw e;
                }
            }
        }
    }

    private <R> R despiteQuotas(Worker one, String doing, Duration limit, Command<R> command)
            throws InterruptedException {
        Future<R> reply = threads.submit(() -> on(one, doing, NO_LIMIT, command));
        QuotaPatience patience =
                new QuotaPatience(limit, System::nanoTime, wait -> warnings.accept(doing + ": " + wait));
        try {
            do {
                try {
                    return reply.get(1, TimeUnit.SECONDS);
                } catch (TimeoutException e) {
                    patience.note(on(one, doing, limit, new MessagingCommand.FindQuotaWait()));
                }
            } while (patience.lasts());
            throw new BenchmarkException(failure(one, doing, noAnswer(limit)));
        } catch (ExecutionException e) {
            throw new BenchmarkException(BenchmarkException.describe(e), e.getCause());
        } finally {
            reply.cancel(true);
        }
    }

    public <R> R on(Worker one, String doing, Duration limit, Command<R> command) throws InterruptedException {
        return Objects.requireNonNull(call(List.of(one), doing, limit, worker -> worker.execute(command))
                .get(one.name()));
    }

    /** The replies, by the worker's name. The first failure ends the wait. */
    public <R> Map<String, R> onAll(String doing, Duration limit, Command<R> command) throws InterruptedException {
        return onEach(doing, limit, worker -> worker.execute(command));
    }

    public <R> Map<String, R> onEach(String doing, Duration limit, Call<R> call) throws InterruptedException {
        return call(workers.loaded(), doing, limit, call);
    }

    /** Monitors too; those that are lost have no reply. */
    public <R> Map<String, R> onEveryHost(String doing, Duration limit, Call<R> call) throws InterruptedException {
        return call(workers.all(), doing, limit, call);
    }

    /**
     * For the end of a run, when some hosts may be gone: the replies of the others, monitors too, and a line for each
     * failure. A host whose loss was told before is passed over.
     */
    public <R> Map<String, R> onSurvivors(String doing, Duration limit, Call<R> call, Consumer<String> failures)
            throws InterruptedException {
        return tolerate(workers.all(), doing, limit, call, (worker, cause) -> failures.accept(cause));
    }

    public <R> Future<R> inBackground(Callable<R> task) {
        return threads.submit(task);
    }

    private <R> Map<String, R> tolerate(
            List<Worker> called, String doing, Duration limit, Call<R> question, BiConsumer<Worker, String> failures)
            throws InterruptedException {
        Map<Worker, Future<R>> calls = new LinkedHashMap<>();
        called.stream()
                .filter(worker -> !givenUp.contains(worker))
                .forEach(worker -> calls.put(worker, threads.submit(() -> question.on(worker))));
        long deadline = System.nanoTime() + limit.toNanos();
        Map<String, R> replies = new LinkedHashMap<>();
        for (Map.Entry<Worker, Future<R>> call : calls.entrySet()) {
            try {
                replies.put(
                        call.getKey().name(), call.getValue().get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS));
            } catch (ExecutionException e) {
                failures.accept(call.getKey(), failure(call.getKey(), doing, BenchmarkException.describe(e)));
            } catch (TimeoutException e) {
                failures.accept(call.getKey(), failure(call.getKey(), doing, noAnswer(limit)));
            }
        }
        return replies;
    }

    public void steer(Order order) throws InterruptedException {
        onAll("changing the load", BRIEF, new RunCommand.Steer(order));
    }

    /** Also tells why each monitor that was given up since the last interval is missing. */
    public Interval interval(long index, Consumer<String> lostMonitors) throws InterruptedException {
        Call<Snapshot> read = worker -> worker.snapshot(index);
        Map<String, Snapshot> snapshots = onEach("reading samples", BRIEF, read);
        snapshots.putAll(tolerate(workers.monitors(), "reading samples", MONITOR_LIMIT, read, this::giveUpMonitor));
        while (!monitorLosses.isEmpty()) {
            lostMonitors.accept(monitorLosses.remove());
        }
        return Interval.merge(index, snapshots);
    }

    private void giveUpMonitor(Worker monitor, String cause) {
        givenUp.add(monitor);
        monitorLosses.add(cause);
        warnings.accept(cause + "; the run goes on without this monitor");
    }

    private <R> Map<String, R> call(List<Worker> called, String doing, Duration limit, Call<R> call)
            throws InterruptedException {
        CompletionService<R> done = new ExecutorCompletionService<>(threads);
        IdentityHashMap<Future<R>, Worker> waiting = new IdentityHashMap<>();
        List<Worker> monitors = workers.monitors();
        called.stream()
                .filter(worker -> !(givenUp.contains(worker) && monitors.contains(worker)))
                .forEach(worker -> waiting.put(done.submit(() -> call.on(worker)), worker));
        long deadline = System.nanoTime() + limit.toNanos();
        Map<String, R> replies = new HashMap<>();
        try {
            while (!waiting.isEmpty()) {
                Future<R> reply = done.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                if (reply == null) {
                    for (Worker late : waiting.values()) {
                        if (!monitors.contains(late)) {
                            throw new BenchmarkException(failure(late, doing, noAnswer(limit)));
                        }
                    }
                    waiting.values().forEach(late -> giveUpMonitor(late, failure(late, doing, noAnswer(limit))));
                    break;
                }
                Worker worker = Objects.requireNonNull(waiting.remove(reply));
                try {
                    replies.put(worker.name(), reply.get());
                } catch (ExecutionException e) {
                    String cause = failure(worker, doing, BenchmarkException.describe(e));
                    if (worker.lost() && monitors.contains(worker)) {
                        giveUpMonitor(worker, cause);
                        continue;
                    }
                    if (worker.lost()) {
                        givenUp.add(worker);
                    }
                    throw new BenchmarkException(cause, e.getCause());
                }
            }
        } finally {
            waiting.keySet().forEach(unanswered -> unanswered.cancel(true));
        }
        Map<String, R> ordered = new LinkedHashMap<>();
        called.stream()
                .map(Worker::name)
                .filter(replies::containsKey)
                .forEach(name -> ordered.put(name, replies.get(name)));
        return ordered;
    }

    private static String noAnswer(Duration limit) {
        return "no answer within " + Quantities.format(limit);
    }

    private static String failure(Worker worker, String doing, String cause) {
        Worker host = worker instanceof StreamWorker addressed ? addressed.worker() : worker;
        return doing + (host instanceof LocalWorker ? "" : " on " + worker.name()) + " failed: " + cause;
    }

    @Override
    public void close() {
        List<CompletableFuture<?>> releases = new ArrayList<>();
        workers.all().forEach(worker -> releases.add(CompletableFuture.runAsync(() -> release(worker), threads)));
        // Each is bounded, and joining waits through an interrupt.
        releases.forEach(CompletableFuture::join);
        threads.shutdownNow();
    }

    private static void release(Worker worker) {
        try {
            worker.release();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Something to ask of one worker. */
    @FunctionalInterface
    public interface Call<R> {
        R on(Worker worker) throws InterruptedException;
    }
}
