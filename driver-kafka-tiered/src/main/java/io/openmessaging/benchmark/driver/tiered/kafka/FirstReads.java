package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Better;
import io.openmessaging.benchmark.spi.storage.Progress;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Times the first read of a few remote segments, in which the broker also fetches their indexes. The run's own
 * consumers cannot show it: each still holds a fetch from before it was paused.
 */
final class FirstReads {
    private static final Metric COUNT = Metric.of("firstRead.count", "samples", Better.HIGHER, "timed first reads");
    private static final Metric MIN = Metric.of("firstRead.minMs", "ms", Better.LOWER, "shortest first read");
    private static final Metric MEAN = Metric.of("firstRead.avgMs", "ms", Better.LOWER, "mean first read");
    private static final Metric MAX = Metric.of("firstRead.maxMs", "ms", Better.LOWER, "longest first read");
    static final Duration LIMIT = Duration.ofSeconds(15);
    private static final Logger LOG = LoggerFactory.getLogger(FirstReads.class);
    private static final int PARTITIONS = 5;

    private FirstReads() {}

    /** No figures unless every read came in time, since the slowest would be the one left out. */
    static List<Progress.Figure> measure(TieredFile file, Offsets firsts, Offsets ends) {
        Deadline deadline = new Deadline(LIMIT);
        DoubleSummaryStatistics millis = new DoubleSummaryStatistics();
        List<TopicPartition> filled = ends.byPartition().keySet().stream()
                .filter(partition -> firsts.of(partition) < ends.of(partition))
                .limit(PARTITIONS + 1)
                .toList();
        for (TopicPartition partition : filled) {
            OptionalDouble one = time(file, partition, firsts.of(partition), deadline);
            if (one.isEmpty()) {
                return List.of();
            }
            // This JVM's first read loads classes, so it is left out where there is another to time.
            if (filled.size() == 1 || !partition.equals(filled.get(0))) {
                millis.accept(one.getAsDouble());
            }
        }
        return millis.getCount() == 0
                ? List.of()
                : List.of(
                        new Progress.Figure(COUNT, (double) millis.getCount()),
                        new Progress.Figure(MIN, millis.getMin()),
                        new Progress.Figure(MEAN, millis.getAverage()),
                        new Progress.Figure(MAX, millis.getMax()));
    }

    /** With a new consumer, since one that has read goes on fetching, and the next read would queue behind that. */
    private static OptionalDouble time(TieredFile file, TopicPartition partition, long offset, Deadline deadline) {
        Map<String, String> properties = new KafkaDriverFile(file.settings()).consumerProperties("");
        properties.keySet().removeIf(name -> name.startsWith("group."));
        properties.putAll(Map.of("enable.auto.commit", "false", "max.partition.fetch.bytes", "1"));
        properties.putAll(Map.of("fetch.min.bytes", "1", "max.poll.records", "1"));
        KafkaConsumer<String, byte[]> consumer = KafkaClients.consumer(properties, new ByteArrayDeserializer());
        try {
            consumer.assign(List.of(partition));
            // Connects to the leader, outside the timed span.
            consumer.endOffsets(List.of(partition), Duration.ofMillis(deadline.millisLeft()));
            consumer.seek(partition, offset);
            long asked = System.nanoTime();
            if (!consumer.poll(Duration.ofMillis(deadline.millisLeft())).isEmpty()) {
                return OptionalDouble.of((System.nanoTime() - asked) / 1e6);
            }
            LOG.warn("The first read of {} brought nothing within {}", partition, Quantities.format(LIMIT));
        } catch (KafkaException e) {
            LOG.warn("The first read of {} failed: {}", partition, BenchmarkException.describe(e));
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
        return OptionalDouble.empty();
    }
}
