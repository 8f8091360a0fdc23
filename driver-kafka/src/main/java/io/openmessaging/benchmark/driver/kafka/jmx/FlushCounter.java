package io.openmessaging.benchmark.driver.kafka.jmx;

import io.openmessaging.benchmark.spi.child.DataFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Counts one broker's flushes and appends over a whole run, from one reading at each end. Not thread-safe. */
final class FlushCounter {
    /** Each topic costs three round trips. Fewer topics only lower the flushes that are expected. */
    private static final int MOST_TOPICS = 100;

    private static final ObjectName RUNTIME = JmxConnection.name("java.lang:type=Runtime");
    private static final String CONTROLLER = "kafka.server:type=ControllerServer,*";
    private static final ObjectName RAFT = JmxConnection.name("kafka.server:type=raft-metrics");

    private final List<String> topics;
    /** The meters as they first stood, in the process that started at {@link #startedAt}. */
    private @Nullable FlushCounts first;

    private double startedAt;
    private boolean restarted;
    private double bytes;
    private double bytesTimesRate;

    FlushCounter(List<String> topics) {
        this.topics = topics.stream().limit(MOST_TOPICS).toList();
    }

    /** Called on each new connection. After a restart the meters start again from zero, and so does this. */
    void start(JmxConnection link) throws IOException {
        double started = link.number(RUNTIME, "StartTime").orElse(0.0);
        if (first == null || started != startedAt) {
            FlushCounts fresh = read(link);
            restarted = first != null;
            first = fresh;
            startedAt = started;
            bytes = 0;
            bytesTimesRate = 0;
        }
    }

    /** Keeps the rate at which the average byte came, so that a trickle of commits does not count as time spent writing. */
    void note(BrokerInterval interval) {
        double taken = interval.increase(BrokerProbe.BYTES_IN).orElse(0.0);
        interval.nanos(BrokerProbe.BYTES_IN).ifPresent(nanos -> {
            bytes += taken;
            bytesTimesRate += taken * taken * 1e9 / nanos;
        });
    }

    FlushCounts sinceStart(int broker, JmxConnection link, boolean onThisHost) throws IOException {
        start(link);
        FlushCounts then = Objects.requireNonNull(first);
        FlushCounts now = read(link);
        return new FlushCounts(
                broker,
                now.flushes() - then.flushes(),
                now.flushMillis() - then.flushMillis(),
                now.metadataRecords() - then.metadataRecords(),
                now.appends() - then.appends(),
                now.messages() - then.messages(),
                now.bytes() - then.bytes(),
                bytes > 0 ? bytes * bytes / bytesTimesRate : 0,
                onThisHost && logsAreInMemory(link),
                restarted);
    }

    private static boolean logsAreInMemory(JmxConnection link) throws IOException {
        for (ObjectName bean : link.find("kafka.log:type=LogManager,name=LogDirectoryOffline,logDirectory=*")) {
            Path folder = Path.of(bean.getKeyProperty("logDirectory").replace("\"", ""));
            if (DataFolder.isInMemory(folder)) {
                return true;
            }
        }
        return false;
    }

    private FlushCounts read(JmxConnection link) throws IOException {
        double appends =
                overTopics(link, "TotalProduceRequestsPerSec") - overTopics(link, "FailedProduceRequestsPerSec");
        double messages = overTopics(link, "MessagesInPerSec");
        double taken = overTopics(link, "BytesInPerSec");
        Map<String, Double> timer = link.numbers(BrokerBeans.FLUSH_TIMER, "Count", "Mean");
        double flushes = timer.getOrDefault("Count", 0.0);
        // A node that is only a broker copies the metadata log without flushing it.
        double metadata = link.find(CONTROLLER).isEmpty()
                ? 0
                : link.number(RAFT, "log-end-offset").orElse(0.0);
        double millis = flushes * timer.getOrDefault("Mean", 0.0);
        return new FlushCounts(0, flushes, millis, metadata, appends, messages, taken, 0, false, false);
    }

    private double overTopics(JmxConnection link, String meter) throws IOException {
        double sum = 0;
        for (ObjectName bean : link.find(BrokerBeans.TOPIC_METRICS + meter + ",topic=*")) {
            if (topics.contains(bean.getKeyProperty("topic"))) {
                sum += link.number(bean, "Count").orElse(0.0);
            }
        }
        return sum;
    }
}
