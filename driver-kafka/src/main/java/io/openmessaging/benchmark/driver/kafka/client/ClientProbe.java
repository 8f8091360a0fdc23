package io.openmessaging.benchmark.driver.kafka.client;

import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Probe;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeClusterResult;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports the clients' metrics, commits and failures, and says which client and cluster a run used. */
public final class ClientProbe implements Probe {
    private static final Logger LOG = LoggerFactory.getLogger(ClientProbe.class);

    private final ConsumerEvents events;
    private final ClientMetrics metrics;
    private final TransactionCounts transactions;
    private final Map<String, String> facts = new ConcurrentHashMap<>();

    public ClientProbe(ConsumerEvents events, ClientMetrics metrics, TransactionCounts transactions) {
        this.transactions = transactions;
        this.metrics = metrics;
        this.events = events;
        facts.put("kafka.client.version", clientVersion());
    }

    /** Asks once, so that the facts describe the cluster before any fault, and never wait for a dead one. */
    public void describeCluster(Admin admin) {
        Deadline deadline = new Deadline(Duration.ofSeconds(3));
        DescribeClusterResult cluster =
                admin.describeCluster(new DescribeClusterOptions().timeoutMs(deadline.millisLeft()));
        facts.put("kafka.cluster.id", "unknown");
        facts.put("kafka.cluster.brokers", "unknown");
        try {
            facts.put(
                    "kafka.cluster.brokers",
                    Integer.toString(deadline.await(cluster.nodes()).size()));
            facts.put(
                    "kafka.cluster.hosts",
                    deadline.await(cluster.nodes()).stream()
                            .map(node -> node.host() + ":" + node.port())
                            .sorted()
                            .collect(Collectors.joining(",")));
            facts.put("kafka.cluster.id", Objects.toString(deadline.await(cluster.clusterId()), "unknown"));
        } catch (ExecutionException e) {
            LOG.info("Cannot describe the cluster: {}", BenchmarkException.describe(e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public String name() {
        return "kafka-client";
    }

    @Override
    public void sample(MetricSink sink) {
        events.drainTo(sink);
        transactions.drainTo(sink);
        metrics.sample(sink);
    }

    @Override
    public Map<String, String> facts() {
        return new TreeMap<>(facts);
    }

    public static String clientVersion() {
        Properties build = new Properties();
        try (InputStream in = Admin.class.getResourceAsStream("/kafka/kafka-version.properties")) {
            if (in != null) {
                build.load(in);
            }
        } catch (IOException e) {
            LOG.info("Cannot read the Kafka client's version", e);
        }
        return build.getProperty("version", "unknown");
    }
}
