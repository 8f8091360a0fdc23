package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.spi.PartitionedCallback;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.TopicPartition;

/** The offsets that one worker's consumers were given, which tell a message that retention took from a lost one. */
final class Deliveries {
    private final Map<Reading, OffsetRuns> readings = new ConcurrentHashMap<>();

    private record Reading(String subscription, TopicPartition partition) {}

    /** The same callback, with its offsets noted. One that takes no offsets is left as it is. */
    ConsumerCallback noting(String topic, String subscription, ConsumerCallback callback) {
        return callback instanceof PartitionedCallback partitioned
                ? new Noting(topic, subscription, partitioned)
                : callback;
    }

    /** The offsets given that lie below these, which are by partition. Each counts once for each subscription. */
    long below(Map<String, Long> limits) {
        return readings.entrySet().stream()
                .mapToLong(reading -> reading.getValue()
                        .below(limits.getOrDefault(reading.getKey().partition().toString(), 0L)))
                .sum();
    }

    /** Stretches of consecutive offsets. A new one starts only where a consumer jumps. */
    private static final class OffsetRuns {
        private final NavigableMap<Long, Long> endsByStart = new TreeMap<>();
        private long start;
        private long end;

        synchronized void add(long offset) {
            if (offset != end) {
                endsByStart.merge(start, end, Math::max);
                start = offset;
            }
            end = offset + 1;
        }

        synchronized long below(long limit) {
            endsByStart.merge(start, end, Math::max);
            long count = 0;
            long counted = 0;
            for (Map.Entry<Long, Long> run : endsByStart.entrySet()) {
                long to = Math.min(limit, run.getValue());
                count += Math.max(0, to - Math.max(counted, run.getKey()));
                counted = Math.max(counted, to);
            }
            return count;
        }
    }

    /** Called on one consumer's thread. A poll gives a partition's messages together, so the last one is kept at hand. */
    private final class Noting implements PartitionedCallback {
        private final String topic;
        private final String subscription;
        private final PartitionedCallback callback;
        private int lastPartition = -1;
        private OffsetRuns runs = new OffsetRuns();

        Noting(String topic, String subscription, PartitionedCallback callback) {
            this.topic = topic;
            this.subscription = subscription;
            this.callback = callback;
        }

        @Override
        public void messageReceived(ByteBuffer payload, long publishTimestamp, int partition, long offset) {
            if (partition != lastPartition) {
                lastPartition = partition;
                runs = readings.computeIfAbsent(
                        new Reading(subscription, new TopicPartition(topic, partition)), unused -> new OffsetRuns());
            }
            runs.add(offset);
            callback.messageReceived(payload, publishTimestamp, partition, offset);
        }

        @Override
        public void messageReceived(ByteBuffer payload, long publishTimestamp) {
            callback.messageReceived(payload, publishTimestamp);
        }

        @Override
        public void messageReceived(byte[] payload, long publishTimestamp) {
            callback.messageReceived(payload, publishTimestamp);
        }
    }
}
