package io.openmessaging.benchmark.load.send;

import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.load.SendSettings;
import io.openmessaging.benchmark.spi.BatchProducer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * For each key of a compacted topic, the messages from this worker that may be its last value: one, unless producers
 * wrote it at the same time or a send failed. Memory follows the keys and not the messages. Thread-safe.
 */
public final class LastValues {
    private final Map<String, Map<String, List<Write>>> byTopicAndKey = new HashMap<>();

    /** The same producers, with those of compacted topics reporting here. */
    public SortedMap<Integer, BenchmarkProducer> watch(
            SortedMap<Integer, BenchmarkProducer> producers, SendSettings traffic, RunTime time) {
        SortedMap<Integer, BenchmarkProducer> watched = new TreeMap<>(producers);
        watched.replaceAll((id, producer) -> {
            String topic = traffic.compactedTopics().get(id);
            return topic == null
                    ? producer
                    : producer instanceof BatchProducer batches
                            ? new KeyWatchingBatchProducer(batches, topic, id, this, time)
                            : new KeyWatchingProducer(producer, topic, id, this, time);
        });
        return watched;
    }

    public synchronized void add(Write write) {
        List<Write> candidates = byTopicAndKey
                .computeIfAbsent(write.topic(), unused -> new HashMap<>())
                .computeIfAbsent(write.key(), unused -> new ArrayList<>(1));
        for (Write other : candidates) {
            if (other.replaces(write)) {
                return;
            }
        }
        candidates.removeIf(write::replaces);
        candidates.add(write);
    }

    public synchronized List<Write> writes() {
        return byTopicAndKey.values().stream()
                .flatMap(byKey -> byKey.values().stream())
                .flatMap(List::stream)
                .toList();
    }

    /**
     * A message with a key, which was stored between two run times.
     *
     * @param acknowledgedNanos {@link #NEVER} when the send failed, after which it may still be stored
     */
    public record Write(String topic, String key, int producer, long sequence, long sentNanos, long acknowledgedNanos) {
        static final long NEVER = Long.MAX_VALUE;

        public boolean acknowledged() {
            return acknowledgedNanos != NEVER;
        }

        /** Whether this was surely stored, and after the other, by clocks that differ by no more than the margin. */
        public boolean follows(Write other, long marginNanos) {
            return acknowledged() && sentNanos - marginNanos > other.acknowledgedNanos;
        }

        private boolean replaces(Write other) {
            return producer == other.producer
                    ? sequence >= other.sequence && (acknowledged() || !other.acknowledged())
                    : follows(other, 0);
        }
    }
}
