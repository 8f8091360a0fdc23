package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.load.Daemons;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Quantities;
import io.openmessaging.benchmark.worker.Command;
import io.openmessaging.benchmark.worker.RunCommand;
import io.openmessaging.benchmark.worker.Station;
import io.openmessaging.benchmark.worker.Worker;
import java.time.Duration;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** Speaks to all workers of a run at once. Every call has a time limit, and its failure names the worker. */
final class Fleet implements AutoCloseable {
    /** For commands that wait for nothing outside the worker. */
    static final Duration BRIEF = Duration.ofSeconds(30);

    private final Workers workers;
    private final ExecutorService threads = Executors.newCachedThreadPool(Daemons.named("fleet"));

    Fleet(Workers workers) {
        this.workers = workers;
    }

    Workers workers() {
        return workers;
    }

    Worker lead() {
        return workers.all().get(0);
    }

    <R> R onLead(String doing, Duration limit, Command<R> command) throws InterruptedException {
        return call(List.of(lead()), doing, limit, worker -> worker.execute(command))
                .values()
                .iterator()
                .next();
    }

    /** The replies, by the worker's name. The first failure ends the wait. */
    <R> Map<String, R> onAll(String doing, Duration limit, Command<R> command) throws InterruptedException {
        return onEach(doing, limit, worker -> worker.execute(command));
    }

    <R> Map<String, R> onEach(String doing, Duration limit, Call<R> call) throws InterruptedException {
        return call(workers.all(), doing, limit, call);
    }

    /** For the end of a run, when some workers may be gone: the replies of the others, and a line for each failure. */
    <R> Map<String, R> onSurvivors(String doing, Duration limit, Command<R> command, Consumer<String> failures)
            throws InterruptedException {
        Map<Worker, Future<R>> calls = new LinkedHashMap<>();
        workers.all().forEach(worker -> calls.put(worker, threads.submit(() -> worker.execute(command))));
        long deadline = System.nanoTime() + limit.toNanos();
        Map<String, R> replies = new LinkedHashMap<>();
        for (Map.Entry<Worker, Future<R>> call : calls.entrySet()) {
            try {
                replies.put(
                        call.getKey().name(), call.getValue().get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS));
            } catch (ExecutionException e) {
                failures.accept(failure(call.getKey(), doing, BenchmarkException.describe(e)));
            } catch (TimeoutException e) {
                failures.accept(failure(call.getKey(), doing, noAnswer(limit)));
            }
        }
        return replies;
    }

    void steer(Order order) throws InterruptedException {
        onAll("changing the load", BRIEF, new RunCommand.Steer(order));
    }

    Interval interval(long index) throws InterruptedException {
        return Interval.merge(index, onEach("reading samples", BRIEF, worker -> worker.snapshot(index)));
    }

    private <R> Map<String, R> call(List<Worker> called, String doing, Duration limit, Call<R> call)
            throws InterruptedException {
        CompletionService<R> done = new ExecutorCompletionService<>(threads);
        IdentityHashMap<Future<R>, Worker> waiting = new IdentityHashMap<>();
        called.forEach(worker -> waiting.put(done.submit(() -> call.on(worker)), worker));
        long deadline = System.nanoTime() + limit.toNanos();
        Map<String, R> replies = new HashMap<>();
        try {
            while (!waiting.isEmpty()) {
                Future<R> reply = done.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                if (reply == null) {
                    throw new BenchmarkException(
                            failure(waiting.values().iterator().next(), doing, noAnswer(limit)));
                }
                Worker worker = Objects.requireNonNull(waiting.remove(reply));
                try {
                    replies.put(worker.name(), reply.get());
                } catch (ExecutionException e) {
                    throw new BenchmarkException(failure(worker, doing, BenchmarkException.describe(e)), e.getCause());
                }
            }
        } finally {
            waiting.keySet().forEach(unanswered -> unanswered.cancel(true));
        }
        Map<String, R> ordered = new LinkedHashMap<>();
        called.forEach(worker -> ordered.put(worker.name(), replies.get(worker.name())));
        return ordered;
    }

    private static String noAnswer(Duration limit) {
        return "no answer within " + Quantities.format(limit);
    }

    private static String failure(Worker worker, String doing, String cause) {
        return doing + (worker instanceof Station ? "" : " on " + worker.name()) + " failed: " + cause;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    /** Something to ask of one worker. */
    @FunctionalInterface
    interface Call<R> {
        R on(Worker worker) throws InterruptedException;
    }
}
