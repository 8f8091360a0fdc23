package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.config.FaultTypes;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Missing;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.result.Created;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.run.fleet.Workers;
import io.openmessaging.benchmark.run.recording.Cohort;
import io.openmessaging.benchmark.run.recording.RunListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** A run's streams, and what they come to together. The one stream of a workload that names none is the whole run. */
final class Streams {
    private final Workload workload;
    private final StreamSetUp setUp;
    private final List<StreamRun> all = new ArrayList<>();
    private final Map<String, StreamRun> named = new LinkedHashMap<>();

    Streams(RunSpec spec, Duration interval, Fleet fleet, RunListener listener) {
        this.workload = spec.resolved();
        this.setUp = new StreamSetUp(spec, fleet, listener);
        List<RunSpec> specs = spec.streams();
        boolean singly = spec.messaging().faults().stream().anyMatch(FaultTypes::actsOnConsumers);
        List<Workers> turns =
                fleet.workers().dealtOn(specs.stream().map(RunSpec::demand).toList());
        for (int i = 0; i < specs.size(); i++) {
            String name = specs.get(i).resolved().streamName().orElse(null);
            if (name == null) {
                all.add(new StreamRun(spec, singly, interval, fleet, listener));
            } else {
                all.add(new StreamRun(
                        specs.get(i), singly, interval, fleet.within(name, turns.get(i)), setUp.listenerOf(name)));
                named.put(name, all.get(i));
            }
        }
    }

    Workload workload() {
        return workload;
    }

    List<StreamRun> all() {
        return all;
    }

    /** The only one where there is a backlog or a count of messages. */
    StreamRun first() {
        return all.get(0);
    }

    /** Empty for a workload that names no streams. */
    Map<String, StreamRun> named() {
        return named;
    }

    /** Each stream with its part of an interval that has been observed. */
    void forEachPart(Interval interval, BiConsumer<StreamRun, Interval> action) {
        if (named.isEmpty()) {
            action.accept(first(), interval);
        }
        named.forEach((name, stream) ->
                action.accept(stream, Objects.requireNonNull(interval.streams().get(name))));
    }

    List<String> setUp(Consumer<Created> record) throws InterruptedException {
        return named.isEmpty() ? first().setUp(record) : setUp.create(named, record);
    }

    void observe(Interval interval) {
        if (named.isEmpty()) {
            first().observe(interval);
            return;
        }
        Map<String, Interval> parts = new LinkedHashMap<>();
        named.forEach((name, stream) -> {
            Interval part = interval.split(name);
            stream.observe(part);
            parts.put(name, part);
        });
        interval.addUp(parts);
        if (readsWithoutStamps()) {
            // It would pass for the latency of all the streams, which only that by timestamp is.
            Stream.concat(
                            Stream.of(interval.metrics()),
                            interval.snapshots().values().stream().map(Snapshot::metrics))
                    .forEach(metrics -> metrics.move(Names.END_TO_END, new Metrics()));
        }
    }

    private boolean readsWithoutStamps() {
        return all.stream()
                .anyMatch(stream -> stream.workload().readingSubscriptions() > 0
                        && !stream.ledger().isStamped());
    }

    /** The run's failure is that of its first stream that has one. */
    Optional<String> failure() {
        return named.isEmpty()
                ? first().failure()
                : named.entrySet().stream()
                        .flatMap(stream -> stream.getValue().failure().stream()
                                .map(cause -> StreamSetUp.named(stream.getKey(), cause)))
                        .findFirst();
    }

    Map<String, Missing> missing(Cohort cohort) {
        if (named.isEmpty()) {
            return first().missing(cohort);
        }
        Map<String, Missing> sum = new HashMap<>();
        named.forEach((name, stream) -> {
            Map<String, Missing> own = new HashMap<>(stream.missing(cohort.ofStream(name)));
            if (own.containsKey(Names.END_TO_END)
                    && cohort.metrics().histogram(Names.END_TO_END_BY_TIMESTAMP).isPresent()) {
                own.putIfAbsent(Names.END_TO_END_BY_TIMESTAMP, own.get(Names.END_TO_END));
            }
            own.keySet().removeIf(latency -> !latency.equals(Declarations.withoutSource(latency)));
            own.forEach((latency, missing) -> sum.merge(latency, missing, Missing::plus));
        });
        if (readsWithoutStamps()) {
            sum.remove(Names.END_TO_END);
        }
        return sum;
    }

    OptionalLong lost(Cohort cohort) {
        Totals totals = totals();
        if (!totals.stamped() || totals.received() == 0 || totals.unread() > 0) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(
                named.isEmpty()
                        ? first().lost(cohort)
                        : named.entrySet().stream()
                                .mapToLong(stream -> stream.getValue().lost(cohort.ofStream(stream.getKey())))
                                .sum());
    }

    Totals totals() {
        Map<String, Totals> each = new LinkedHashMap<>();
        named.forEach((name, stream) -> each.put(name, stream.totals()));
        return named.isEmpty() ? first().totals() : Totals.ofStreams(each);
    }

    long acknowledged() {
        return sum(Ledger::acknowledged);
    }

    long received() {
        return sum(Ledger::received);
    }

    long unfinished() {
        return sum(Ledger::unfinished);
    }

    long backlog() {
        return sum(Ledger::backlog);
    }

    private long sum(ToLongFunction<Ledger> count) {
        return all.stream().map(StreamRun::ledger).mapToLong(count).sum();
    }

    void closeLedgers() {
        all.forEach(stream -> stream.ledger().close());
    }

    void cleanUp() throws InterruptedException {
        if (named.isEmpty()) {
            first().cleanUp();
        } else {
            setUp.delete(named);
        }
    }
}
