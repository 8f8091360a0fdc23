package io.openmessaging.benchmark.driver.kafka.usage;

import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.driver.kafka.part.KafkaSession;
import io.openmessaging.benchmark.driver.kafka.usage.ClientTraffic.Client;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Evidence;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.usage.Unmeasured;
import io.openmessaging.benchmark.spi.usage.Usage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** Reports the {@link Usage} that one worker's clients count, and what follows from it by the topics' placement. */
final class UsageProbe implements Probe {
    private static final Duration ASK_LIMIT = Timeouts.scaled(Duration.ofSeconds(4));
    private static final long ASK_AGAIN_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final String UNCOUNTED = "this kind of client does not count its bytes; use client: standard";
    private static final String RECOMPRESSED = "the brokers change the compression, and count no bytes after that;"
            + " set compression.type on the producers, and not on the topic";
    private static final String DISKLESS =
            "the replicas of a diskless topic do not say what is copied or kept on disks";
    private static final String BROKERS_UNREAD =
            "list every broker under jmx, on a cluster that only this run writes to";

    private final KafkaSession session;
    private final Set<String> topics = new HashSet<>();
    private final ZoneCrossings producing;
    private final ZoneCrossings consuming;
    private final Map<String, Long> writtenBefore = new HashMap<>();
    private final Map<Metric, String> reasons = new LinkedHashMap<>();
    private Racks racks = Racks.NONE;
    private Map<String, TopicLayout> layouts = Map.of();
    private Optional<String> undescribed = Optional.of("the cluster was not described");
    private long askAtNanos = System.nanoTime();

    /** It looks at the topics that this worker writes to, and at the others given. */
    UsageProbe(KafkaSession session, Collection<String> others) {
        this.session = session;
        topics.addAll(others);
        session.traffic().producers().forEach(producer -> topics.add(producer.topic()));
        producing = new ZoneCrossings(session.traffic().producers());
        consuming = new ZoneCrossings(session.traffic().consumers());
    }

    @Override
    public String name() {
        return "kafka-usage";
    }

    @Override
    public void sample(MetricSink sink) throws InterruptedException {
        if (undescribed.isPresent() || producing.metNewBroker() || consuming.metNewBroker()) {
            describe();
        }
        Optional<String> producersUncounted =
                uncounted(session.producers().get(), session.traffic().producers());
        Optional<String> consumersUncounted =
                uncounted(session.consumers().get(), session.traffic().consumers());
        countCrossings(sink, Usage.CROSS_ZONE_PRODUCE, producing, producersUncounted);
        countCrossings(sink, Usage.CROSS_ZONE_CONSUME, consuming, consumersUncounted);
        countWritten(sink, producersUncounted);
    }

    private static Optional<String> uncounted(int made, Collection<Client> watched) {
        return made > 0 && watched.isEmpty() ? Optional.of(UNCOUNTED) : Optional.empty();
    }

    private void countCrossings(MetricSink sink, Metric counter, ZoneCrossings clients, Optional<String> uncounted) {
        long bytes = clients.advance(racks);
        count(
                sink,
                counter,
                counter,
                (double) bytes,
                undescribed.or(() -> clients.problem(racks)).or(() -> uncounted));
    }

    private void countWritten(MetricSink sink, Optional<String> uncounted) {
        Map<String, Long> written = new HashMap<>();
        session.traffic()
                .producers()
                .forEach(client ->
                        written.merge(client.topic(), client.counters().written(), Long::sum));
        written.replaceAll((topic, total) -> total - Objects.requireNonNullElse(writtenBefore.put(topic, total), 0L));
        count(
                sink,
                Usage.WRITTEN,
                Usage.WRITTEN,
                written.values().stream().mapToDouble(Long::doubleValue).sum(),
                uncounted);
        boolean recompressed =
                written.keySet().stream().map(layouts::get).anyMatch(layout -> layout != null && layout.recompressed());
        Optional<String> unlike =
                uncounted.or(() -> undescribed).or(() -> recompressed ? Optional.of(RECOMPRESSED) : Optional.empty());
        boolean diskless = has(TopicLayout::diskless);
        Optional<String> unplaced = unlike.or(() -> diskless ? Optional.of(DISKLESS) : Optional.empty());
        if (recompressed || diskless) {
            sink.count(Usage.gapIn(Usage.ofSystem(Usage.DISK)), 1);
        }
        count(sink, Usage.DISK, Usage.derived(Usage.DISK), weigh(written, TopicLayout::replicas), unplaced);
        count(
                sink,
                Usage.CROSS_ZONE_REPLICATE,
                Usage.derived(Usage.CROSS_ZONE_REPLICATE),
                weigh(written, TopicLayout::crossings),
                undescribed.or(racks::problem).or(() -> unplaced));
        if (has(TopicLayout::tiered)) {
            count(sink, Usage.TIERED, Usage.TIERED, weigh(written, layout -> layout.tiered() ? 1 : 0), unlike);
        }
        if (has(TopicLayout::compacted)) {
            count(
                    sink,
                    Usage.COMPACTED,
                    Usage.COMPACTED,
                    weigh(written, layout -> layout.compacted() ? 1 : 0),
                    uncounted.or(() -> undescribed));
        }
    }

    private double weigh(Map<String, Long> written, ToDoubleFunction<TopicLayout> factor) {
        return written.entrySet().stream()
                .mapToDouble(topic -> topic.getValue()
                        * Optional.ofNullable(layouts.get(topic.getKey()))
                                .map(factor::applyAsDouble)
                                .orElse(Double.NaN))
                .sum();
    }

    private void count(MetricSink sink, Metric counter, Metric form, double bytes, Optional<String> problem) {
        if (problem.isEmpty() && !Double.isNaN(bytes)) {
            sink.count(form, Math.round(bytes));
        } else {
            sink.count(Usage.gapIn(form), 1);
            reasons.put(counter, problem.orElse("a replica was on a broker that was down when the load began"));
        }
    }

    private boolean has(Predicate<TopicLayout> trait) {
        return layouts.values().stream().anyMatch(trait);
    }

    private void describe() throws InterruptedException {
        if (System.nanoTime() - askAtNanos < 0) {
            return;
        }
        Deadline deadline = new Deadline(ASK_LIMIT);
        try {
            racks = Racks.ask(session.admin(), deadline).over(racks);
            layouts = TopicLayout.ask(session.admin(), session.file(), topics, racks, deadline);
            undescribed = Optional.empty();
        } catch (ExecutionException e) {
            // What an earlier answer said still stands.
            undescribed = undescribed.map(
                    unused -> "the cluster did not describe its brokers and topics: " + BenchmarkException.describe(e));
        }
        askAtNanos = System.nanoTime() + ASK_AGAIN_NANOS;
    }

    @Override
    public List<Evidence> evidence() {
        List<Evidence> evidence = new ArrayList<>();
        Map<String, List<Metric>> byReason = new LinkedHashMap<>();
        reasons.forEach((counter, reason) ->
                byReason.computeIfAbsent(reason, unused -> new ArrayList<>()).add(counter));
        byReason.forEach((reason, counters) -> evidence.add(Unmeasured.evidence(counters, reason)));
        if (has(TopicLayout::tiered)) {
            evidence.add(Unmeasured.evidence(
                    List.of(Usage.STORE),
                    "only the brokers count their uploads; add tiering to the driver file, and " + BROKERS_UNREAD));
            evidence.add(Unmeasured.evidence(
                    List.of(Usage.PUTS, Usage.GETS, Usage.SEGMENTS),
                    "Kafka counts no requests to its store, and only Brokerlab's plug-in does; use that or --embedded, and "
                            + BROKERS_UNREAD));
        }
        return evidence;
    }
}
