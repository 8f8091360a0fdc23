package io.openmessaging.benchmark.driver.kafka.jmx;

import io.openmessaging.benchmark.driver.kafka.BrokerMetric;
import io.openmessaging.benchmark.driver.kafka.bounded.Background;
import io.openmessaging.benchmark.driver.kafka.cluster.BrokerAddress;
import io.openmessaging.benchmark.driver.kafka.cluster.ClusterView;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Follows one JMX address on a thread of its own, and connects again when the broker comes back. */
final class BrokerSampler implements AutoCloseable {
    /** After as many readings in full, which serve a short run, only every such reading is. */
    private static final int FULL_EVERY = 10;

    private final BrokerAddress address;
    private final JmxAccess access;
    private final ClusterView cluster;
    private final List<BrokerMetric> metrics;
    private final ExecutorService thread =
            Executors.newSingleThreadExecutor(work -> Background.daemon("kafka-jmx", work));
    private volatile boolean connected;
    private volatile String state = "no answer yet";
    private volatile Optional<String> release = Optional.empty();

    // Only the probe's thread uses it.
    private @Nullable Future<Optional<BrokerInterval>> pending;

    // Only the sampler's thread uses these.
    private final FlushCounter flushes;
    private @Nullable Connection connection;
    private @Nullable BrokerReading last;
    private long readings;

    private record Connection(int id, JmxConnection link, BrokerBeans beans, BrokerUsage usage) {}

    BrokerSampler(BrokerAddress address, JmxAccess access, ClusterView cluster, List<BrokerMetric> metrics) {
        this.address = address;
        this.access = access;
        this.cluster = cluster;
        this.metrics = metrics;
        flushes = new FlushCounter(cluster.topics());
    }

    BrokerAddress address() {
        return address;
    }

    boolean isConnected() {
        return connected;
    }

    /** Who answers there, or why nobody does. */
    String state() {
        return state;
    }

    /** The version that the broker named when it was last reached. */
    Optional<String> release() {
        return release;
    }

    /** Starts a reading; false if an earlier one has yet to be taken. */
    boolean begin() {
        boolean idle = pending == null;
        if (idle) {
            pending = thread.submit(this::read);
        }
        return idle;
    }

    /** The interval that the reading ended. Empty when it failed, was the first of a connection, or is still running. */
    Optional<BrokerInterval> take(long deadlineNanos) throws InterruptedException {
        try {
            Optional<BrokerInterval> interval =
                    Objects.requireNonNull(pending).get(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
            pending = null;
            return interval;
        } catch (ExecutionException e) {
            pending = null;
            state = BenchmarkException.describe(e);
            return Optional.empty();
        } catch (TimeoutException stillRunning) {
            return Optional.empty();
        }
    }

    /** What the broker flushed since it was first seen, or since it restarted. */
    Future<FlushCounts> flushCounts() {
        return thread.submit(() -> {
            Connection open = connect();
            return flushes.sinceStart(
                    open.id(), open.link(), InetAddress.getAllByName(address.host())[0].isLoopbackAddress());
        });
    }

    private Optional<BrokerInterval> read() {
        BrokerReading before = last;
        try {
            Connection open = connect();
            readings++;
            boolean everything = before == null || readings < FULL_EVERY || readings % FULL_EVERY == 0;
            BrokerReading now = open.beans().read(everything);
            open.usage().read(now, everything);
            last = before == null ? now : now.over(before);
            Optional<BrokerInterval> interval = Optional.ofNullable(before)
                    .map(then -> new BrokerInterval(open.id(), then, now))
                    .filter(candidate -> !candidate.spansRestart());
            interval.ifPresent(flushes::note);
            return interval;
        } catch (IOException | RuntimeException e) {
            state = JmxConnection.explain(e);
            disconnect();
            return Optional.empty();
        }
    }

    private Connection connect() throws IOException {
        if (connection != null) {
            return connection;
        }
        JmxConnection link = new JmxConnection(address, access);
        try {
            int id = identify(link);
            Connection open = new Connection(id, link, new BrokerBeans(link, metrics), new BrokerUsage(link, cluster));
            flushes.start(link);
            release = link.text("kafka.server:type=app-info,id=" + id, "Version");
            state = "broker-" + id + ", Kafka " + release.orElse("of unknown version")
                    + ", " + link.text("java.lang:type=Runtime", "VmVendor").orElse("") + " Java "
                    + link.text("java.lang:type=Runtime", "VmVersion").orElse("");
            connection = open;
            connected = true;
            return open;
        } finally {
            if (connection == null) {
                link.close();
            }
        }
    }

    /** Another cluster's figures would look just as right, so the broker must be one of this cluster's. */
    private int identify(JmxConnection link) throws IOException {
        List<ObjectName> info = link.find("kafka.server:type=app-info,id=*");
        if (info.isEmpty()) {
            throw new BenchmarkException("a JVM answers, but no Kafka broker runs in it, or it is still starting");
        }
        int id = Integer.parseInt(info.get(0).getKeyProperty("id"));
        Optional<String> clusterId = link.text("kafka.server:type=KafkaServer,name=ClusterId", "Value");
        if (clusterId.isPresent() && cluster.id().isPresent() && !clusterId.equals(cluster.id())) {
            throw new BenchmarkException(
                    "this is a broker of another cluster, " + clusterId.get() + "; correct the jmx list");
        }
        if (!cluster.brokers().isEmpty() && !cluster.brokers().contains(id)) {
            throw new BenchmarkException("node " + id + " is not among the cluster's brokers; list only those");
        }
        return id;
    }

    private void disconnect() {
        Connection open = connection;
        connected = false;
        connection = null;
        last = null;
        if (open != null) {
            open.link().close();
        }
    }

    /** Does not wait, since closing a connection to a stalled broker blocks. */
    @Override
    public void close() {
        if (!thread.isShutdown()) {
            thread.execute(this::disconnect);
            thread.shutdown();
        }
    }
}
