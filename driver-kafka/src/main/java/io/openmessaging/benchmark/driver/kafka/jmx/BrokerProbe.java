package io.openmessaging.benchmark.driver.kafka.jmx;

import io.openmessaging.benchmark.driver.kafka.BrokerMetric;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.TopicAdmin;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.driver.kafka.cluster.BrokerAddress;
import io.openmessaging.benchmark.driver.kafka.cluster.ClusterView;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Timeouts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the brokers over JMX, all at once, and says whether they flushed as asked. */
public final class BrokerProbe implements Probe {
    static final String BYTES_IN = "broker.in.bytes";

    private static final Logger LOG = LoggerFactory.getLogger(BrokerProbe.class);
    private static final Duration CONNECT_LIMIT = Timeouts.scaled(Duration.ofSeconds(6));
    private static final Duration READ_LIMIT = Timeouts.scaled(Duration.ofSeconds(3));
    private static final List<BrokerMetric> STANDARD = List.of(
            BrokerMetric.meter(BYTES_IN, "B", BrokerBeans.TOPIC_METRICS + "BytesInPerSec"),
            BrokerMetric.meter("broker.out.bytes", "B", BrokerBeans.TOPIC_METRICS + "BytesOutPerSec"),
            BrokerMetric.gauge(
                    "broker.underReplicated",
                    "partitions",
                    "kafka.server:type=ReplicaManager,name=UnderReplicatedPartitions"));

    private final KafkaDriverFile file;
    private final ClusterView cluster;
    private final Supplier<ClusterView> lookAgain;
    private final List<BrokerMetric> metrics;
    private final List<BrokerSampler> watches;
    private final Map<BrokerAddress, String> firstLosses = new HashMap<>();
    private final Set<Integer> seen = new TreeSet<>();
    private long samples;
    private long withoutSums;

    /** {@code look} describes the cluster, in bounded time; it is called now, and again for the checks. */
    public BrokerProbe(KafkaDriverFile file, Supplier<ClusterView> look, List<BrokerMetric> extra) {
        this.file = file;
        cluster = look.get();
        lookAgain = look;
        metrics = Stream.concat(STANDARD.stream(), extra.stream()).toList();
        JmxAccess access = JmxAccess.of(file.settings());
        watches = access.addresses().stream()
                .map(address -> new BrokerSampler(address, access, cluster, metrics))
                .toList();
    }

    @Override
    public String name() {
        return "kafka-brokers";
    }

    @Override
    public void sample(MetricSink sink) throws InterruptedException {
        boolean first = samples++ == 0;
        long now = System.nanoTime();
        // A broker that is down or stalled is not waited for, or it would hold back the others' figures.
        List<BrokerSampler> awaited = new ArrayList<>();
        for (BrokerSampler watch : watches) {
            boolean expected = first || watch.isConnected();
            if (watch.begin() && expected) {
                awaited.add(watch);
            }
        }
        Map<Integer, BrokerInterval> timely = new HashMap<>();
        for (BrokerSampler watch : watches) {
            boolean waits = awaited.contains(watch);
            watch.take(waits ? now + (first ? CONNECT_LIMIT : READ_LIMIT).toNanos() : now)
                    .ifPresent(interval -> {
                        interval.reportGauges(sink, metrics);
                        seen.add(interval.id());
                        if (waits) {
                            timely.put(interval.id(), interval);
                        }
                    });
            if (!watch.isConnected() && firstLosses.putIfAbsent(watch.address(), watch.state()) == null) {
                LOG.info("No broker metrics from {}: {}", watch.address(), watch.state());
            }
        }
        if (!timely.isEmpty() && timely.keySet().equals(cluster.brokers())) {
            reportSums(sink, timely.values());
        } else if (!first) {
            withoutSums++;
        }
    }

    private void reportSums(MetricSink sink, Collection<BrokerInterval> intervals) {
        if (intervals.stream()
                .allMatch(interval -> interval.nanos(BrokerBeans.CPU_NANOS).isPresent())) {
            sum(sink, intervals, "broker.cpuNanos", "ns", BrokerBeans.CPU_NANOS);
            double nanos = intervals.stream()
                    .mapToDouble(
                            interval -> interval.nanos(BrokerBeans.CPU_NANOS).orElseThrow())
                    .average()
                    .orElseThrow();
            // The time that the sums cover, which tells a whole run's total from part of one.
            sink.count("broker.watchedNanos", "ns", Math.round(nanos));
        }
        sum(sink, intervals, "broker.flushes", "flushes", BrokerBeans.FLUSH);
        metrics.stream()
                .filter(BrokerMetric::cumulative)
                .forEach(metric -> sum(sink, intervals, metric.name(), metric.unit(), metric.name()));
    }

    private static void sum(
            MetricSink sink, Collection<BrokerInterval> intervals, String name, String unit, String key) {
        intervals.stream()
                .flatMap(interval -> interval.increase(key).stream())
                .map(increase -> Math.max(0, increase))
                .reduce(Double::sum)
                .ifPresent(total -> sink.count(name, unit, Math.round(total)));
    }

    @Override
    public Map<String, String> facts() {
        Map<String, String> facts = new LinkedHashMap<>();
        watches.forEach(watch -> facts.put("jmx." + watch.address(), watch.state()));
        if (!watches.isEmpty() && withoutSums > 0) {
            facts.put(
                    "jmx.gaps",
                    "sums over the cluster are missing from " + withoutSums + " of " + (samples - 1) + " samples");
        }
        facts.putAll(cluster.facts());
        return facts;
    }

    @Override
    public List<Check> checks(Map<String, Double> summary) {
        List<Future<FlushCounts>> asked =
                watches.stream().map(BrokerSampler::flushCounts).toList();
        Deadline deadline = new Deadline(CONNECT_LIMIT);
        ClusterView atEnd = lookAgain.get();
        Map<Integer, FlushCounts> counts = new HashMap<>();
        for (Future<FlushCounts> answer : asked) {
            try {
                FlushCounts one = deadline.await(answer);
                counts.put(one.broker(), one);
            } catch (ExecutionException e) {
                LOG.info("Cannot read a broker's flushes: {}", BenchmarkException.describe(e));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
        List<Check> checks = new ArrayList<>();
        coverage().ifPresent(checks::add);
        new FlushCheck(
                        file,
                        atEnd.topicConfig().isEmpty() ? cluster : cluster.withTopicConfig(atEnd.topicConfig()),
                        List.copyOf(counts.values()))
                .judge()
                .ifPresent(checks::add);
        return checks;
    }

    /** Says why when the file lists JMX ports, and some broker was never read through them. */
    private Optional<Check> coverage() {
        if (watches.isEmpty() || (!seen.isEmpty() && seen.equals(cluster.brokers()))) {
            return Optional.empty();
        }
        List<String> causes = watches.stream()
                .filter(watch -> !watch.isConnected())
                .map(watch -> watch.address() + ": " + watch.state())
                .toList();
        String cause = !causes.isEmpty()
                ? TopicAdmin.some(causes)
                : cluster.brokers().isEmpty() ? "the cluster does not list its brokers" : "list every broker under jmx";
        return Optional.of(Check.unknown(
                "jmx",
                "read " + seen.size() + " of " + cluster.brokers().size()
                        + " brokers, so there are no sums over the cluster; " + cause));
    }

    @Override
    public void close() {
        watches.forEach(BrokerSampler::close);
    }
}
