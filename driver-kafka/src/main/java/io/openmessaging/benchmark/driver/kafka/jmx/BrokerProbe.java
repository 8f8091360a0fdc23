package io.openmessaging.benchmark.driver.kafka.jmx;

import io.openmessaging.benchmark.driver.kafka.BrokerMetric;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.TopicAdmin;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.driver.kafka.cluster.BrokerAddress;
import io.openmessaging.benchmark.driver.kafka.cluster.ClusterView;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Evidence;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Better;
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
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the brokers over JMX, all at once, and counts their flushes. */
public final class BrokerProbe implements Probe {
    static final String BYTES_IN = "broker.in.bytes";

    private static final Logger LOG = LoggerFactory.getLogger(BrokerProbe.class);
    private static final Duration CONNECT_LIMIT = Timeouts.scaled(Duration.ofSeconds(6));
    private static final Duration READ_LIMIT = Timeouts.scaled(Duration.ofSeconds(3));
    private static final Metric FLUSHES = Metric.of("broker.flushes", "flushes", Better.NEITHER, "broker flushes")
            .with(Metric.Trait.EXPLAINS);
    private static final List<BrokerMetric> STANDARD = List.of(
            BrokerMetric.meter(BYTES_IN, "B", BrokerBeans.TOPIC_METRICS + "BytesInPerSec")
                    .meaning(Better.NEITHER, "broker input"),
            BrokerMetric.meter("broker.out.bytes", "B", BrokerBeans.TOPIC_METRICS + "BytesOutPerSec")
                    .meaning(Better.NEITHER, "broker output"),
            BrokerMetric.gauge(
                            "broker.underReplicated",
                            "partitions",
                            "kafka.server:type=ReplicaManager,name=UnderReplicatedPartitions")
                    .meaning(Better.NEITHER, "under-replicated partitions"));

    private final KafkaDriverFile file;
    private final ClusterView cluster;
    private final BrokerTotals totals;
    private final Supplier<ClusterView> lookAgain;
    private final List<BrokerMetric> metrics;
    private final List<BrokerSampler> samplers;
    private final Map<BrokerAddress, String> firstLosses = new HashMap<>();
    private final Set<Integer> seen = new TreeSet<>();
    private long samples;
    private long withoutSums;

    /** {@code look} describes the cluster, in bounded time; it is called now, and again for the checks. */
    public BrokerProbe(
            KafkaDriverFile file, Supplier<ClusterView> look, List<BrokerMetric> extra, BrokerTotals totals) {
        this.totals = totals;
        this.file = file;
        cluster = look.get();
        lookAgain = look;
        metrics = Stream.concat(STANDARD.stream(), extra.stream()).toList();
        JmxAccess access = JmxAccess.of(file.settings());
        samplers = access.addresses().stream()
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
        for (BrokerSampler sampler : samplers) {
            boolean expected = first || sampler.isConnected();
            if (sampler.begin() && expected) {
                awaited.add(sampler);
            }
        }
        Map<Integer, BrokerInterval> timely = new HashMap<>();
        for (BrokerSampler sampler : samplers) {
            boolean waits = awaited.contains(sampler);
            sampler.take(waits ? now + (first ? CONNECT_LIMIT : READ_LIMIT).toNanos() : now)
                    .ifPresent(interval -> {
                        interval.reportGauges(sink, metrics);
                        seen.add(interval.id());
                        if (waits) {
                            timely.put(interval.id(), interval);
                        }
                    });
            if (!sampler.isConnected() && firstLosses.putIfAbsent(sampler.address(), sampler.state()) == null) {
                LOG.info("No broker metrics from {}: {}", sampler.address(), sampler.state());
            }
        }
        if (!timely.isEmpty() && timely.keySet().equals(cluster.brokers()) && !totals.hasGrown()) {
            reportSums(sink, timely.values());
            samplers.forEach(sampler -> sampler.release().ifPresent(totals::addRelease));
        } else if (!first) {
            withoutSums++;
        }
    }

    private void reportSums(MetricSink sink, Collection<BrokerInterval> intervals) {
        if (intervals.stream()
                .allMatch(interval -> interval.nanos(BrokerBeans.CPU_NANOS).isPresent())) {
            sum(sink, intervals, Metric.BROKERS_CPU, BrokerBeans.CPU_NANOS);
            double nanos = intervals.stream()
                    .mapToDouble(
                            interval -> interval.nanos(BrokerBeans.CPU_NANOS).orElseThrow())
                    .average()
                    .orElseThrow();
            // The time that the sums cover, which tells a whole run's total from part of one.
            count(sink, Metric.BROKERS_WATCHED, nanos);
        }
        sum(sink, intervals, FLUSHES, BrokerBeans.FLUSH);
        BrokerUsage.report(intervals, cluster, sink);
        metrics.stream()
                .filter(BrokerMetric::cumulative)
                .forEach(metric -> sum(sink, intervals, metric.metric(), metric.name()));
    }

    private void sum(MetricSink sink, Collection<BrokerInterval> intervals, Metric metric, String key) {
        intervals.stream()
                .flatMap(interval -> interval.increase(key).stream())
                .map(increase -> Math.max(0, increase))
                .reduce(Double::sum)
                .ifPresent(total -> count(sink, metric, total));
    }

    private void count(MetricSink sink, Metric metric, double increase) {
        sink.count(metric.with(Metric.Trait.BROKER_SUM), Math.round(increase));
        totals.add(metric.name(), Math.round(increase));
    }

    @Override
    public Map<String, String> facts() {
        Map<String, String> facts = new LinkedHashMap<>();
        samplers.forEach(sampler -> facts.put("jmx." + sampler.address(), sampler.state()));
        if (!samplers.isEmpty() && withoutSums > 0) {
            facts.put(
                    "jmx.gaps",
                    "sums over the cluster are missing from " + withoutSums + " of " + (samples - 1) + " samples");
        }
        facts.putAll(cluster.facts());
        return facts;
    }

    @Override
    public List<Evidence> evidence() {
        List<Future<FlushCounts>> asked =
                samplers.stream().map(BrokerSampler::flushCounts).toList();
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
        Map<String, String> effective = (atEnd.topicConfig().isEmpty() ? cluster : atEnd).topicConfig();
        return List.of(
                Evidence.of(FlushCheck.NAME, FlushCheck.of(file, cluster, effective, List.copyOf(counts.values()))));
    }

    /** Says why when the file lists JMX ports, and some broker was never read through them. */
    @Override
    public List<Check> checks() {
        if (samplers.isEmpty() || (!seen.isEmpty() && (seen.equals(cluster.brokers()) || readAllThatRemain()))) {
            return List.of();
        }
        List<String> causes = samplers.stream()
                .filter(sampler -> !sampler.isConnected())
                .map(sampler -> sampler.address() + ": " + sampler.state())
                .toList();
        String cause = !causes.isEmpty()
                ? TopicAdmin.some(causes)
                : cluster.brokers().isEmpty() ? "the cluster does not list its brokers" : "list every broker under jmx";
        return List.of(Check.unknown(
                "jmx",
                "read " + seen.size() + " of " + cluster.brokers().size()
                        + " brokers, so there are no sums over the cluster; " + cause));
    }

    /** A broker that has left the cluster, as under a fault before the load, is no mistake in the list of ports. */
    private boolean readAllThatRemain() {
        return seen.equals(lookAgain.get().brokers());
    }

    @Override
    public void close() {
        samplers.forEach(BrokerSampler::close);
    }
}
