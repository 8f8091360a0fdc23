package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.StreamOverrides;
import io.openmessaging.benchmark.load.Daemons;
import io.openmessaging.benchmark.load.messaging.StreamLoads;
import io.openmessaging.benchmark.result.Created;
import io.openmessaging.benchmark.run.fleet.FileLoans;
import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.worker.CleanUpCommand;
import io.openmessaging.benchmark.worker.StreamCommand;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Sets a workload's streams up side by side, since most of the time goes in waiting for their groups to form. */
final class StreamSetUp {
    private static final int AT_ONCE = 32;
    private static final Duration LIMIT = Timeouts.scaled(Duration.ofSeconds(60));

    private final RunSpec spec;
    private final Fleet fleet;
    private final RunListener listener;
    private final Map<String, Created> created = new LinkedHashMap<>();
    private final Map<String, Integer> counts = new LinkedHashMap<>();
    private final Map<String, Duration> took = new HashMap<>();
    private long probesSent;
    private long probesReceived;

    StreamSetUp(RunSpec spec, Fleet fleet, RunListener listener) {
        this.spec = spec;
        this.fleet = fleet;
        this.listener = listener;
    }

    /** Returns the topics of all. The first failure stops the others. */
    List<String> create(Map<String, StreamRun> streams, Consumer<Created> record) throws InterruptedException {
        listener.step("setting up " + streams.size() + (streams.size() == 1 ? " stream" : " streams"));
        open(List.copyOf(streams.keySet()));
        List<String> topics = new ArrayList<>();
        sideBySide(streams, (name, stream) -> stream.setUp(planned -> note(name, planned, record)))
                .forEach(topics::addAll);
        Created all = sum();
        if (all.topicIds() != null) {
            // With chosen names among them, only topics with ids are ever cleaned up.
            record.accept(new Created(
                    "",
                    all.topics(),
                    all.groups(),
                    List.of(),
                    fleet.onLead("reading the topics' ids", LIMIT, new CleanUpCommand.IdentifyTopics(all.topics())),
                    false));
        }
        counts.forEach((what, count) -> listener.created(what, count, took.getOrDefault(what, Duration.ZERO)));
        listener.ready(probesSent, probesReceived);
        return topics;
    }

    /** Tries every stream, and then throws the first failure. */
    void delete(Map<String, StreamRun> streams) throws InterruptedException {
        Optional<String> failure = sideBySide(streams, (name, stream) -> {
                    try {
                        stream.cleanUp();
                        return Optional.<String>empty();
                    } catch (BenchmarkException e) {
                        return Optional.of(named(name, BenchmarkException.describe(e)));
                    }
                })
                .stream()
                .flatMap(Optional::stream)
                .findFirst();
        if (failure.isPresent()) {
            throw new BenchmarkException(failure.get());
        }
    }

    private void open(List<String> names) throws InterruptedException {
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            StreamLoads.Share share = new StreamLoads.Share(spec.resolved().shareOf(name), (double) i / names.size());
            Settings overrides = StreamOverrides.of(spec.driver(), name);
            fleet.onEach(
                    "starting the stream " + name,
                    LIMIT,
                    worker -> worker.execute(new StreamCommand.OpenStream(
                            name, FileLoans.lend(overrides, spec.driver(), worker), share)));
        }
    }

    private static <R> List<R> sideBySide(Map<String, StreamRun> streams, Step<R> step) throws InterruptedException {
        ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE, Daemons.named("stream-set-up"));
        CompletionService<R> done = new ExecutorCompletionService<>(threads);
        IdentityHashMap<Future<R>, String> names = new IdentityHashMap<>();
        Map<String, R> replies = new HashMap<>();
        try {
            streams.forEach((name, stream) -> names.put(done.submit(() -> step.on(name, stream)), name));
            while (replies.size() < streams.size()) {
                Future<R> reply = done.take();
                String name = Objects.requireNonNull(names.get(reply));
                try {
                    replies.put(name, reply.get());
                } catch (ExecutionException e) {
                    throw new BenchmarkException(named(name, BenchmarkException.describe(e)), e.getCause());
                }
            }
            return streams.keySet().stream()
                    .map(name -> Objects.requireNonNull(replies.get(name)))
                    .toList();
        } finally {
            // No stream may go on to create what the clean-up has already passed over.
            threads.shutdownNow();
            threads.awaitTermination(Fleet.BRIEF.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    private synchronized void note(String stream, Created planned, Consumer<Created> record) {
        created.put(stream, planned);
        record.accept(sum());
    }

    private synchronized Created sum() {
        List<Map<String, String>> known = created.values().stream()
                .flatMap(own -> Stream.ofNullable(own.topicIds()))
                .toList();
        Map<String, String> ids = new LinkedHashMap<>();
        known.forEach(ids::putAll);
        return new Created(
                "",
                created.values().stream().flatMap(own -> own.topics().stream()).toList(),
                created.values().stream().flatMap(own -> own.groups().stream()).toList(),
                List.of(),
                known.isEmpty() ? null : ids,
                false);
    }

    static String named(String stream, String message) {
        return "stream " + stream + ": " + message;
    }

    /** Adds up what one stream's set-up reports, and passes on what the user must hear. */
    RunListener listenerOf(String stream) {
        return new RunListener() {
            @Override
            public void created(String what, int count, Duration time) {
                synchronized (StreamSetUp.this) {
                    counts.merge(what, count, Integer::sum);
                    took.merge(what, time, (one, other) -> one.compareTo(other) > 0 ? one : other);
                }
            }

            @Override
            public void ready(long sent, long received) {
                synchronized (StreamSetUp.this) {
                    probesSent += sent;
                    probesReceived += received;
                }
            }

            @Override
            public void notice(String message) {
                synchronized (StreamSetUp.this) {
                    listener.notice(named(stream, message));
                }
            }

            @Override
            public void warning(String message) {
                synchronized (StreamSetUp.this) {
                    listener.warning(named(stream, message));
                }
            }
        };
    }

    private interface Step<R> {
        R on(String name, StreamRun stream) throws InterruptedException;
    }
}
