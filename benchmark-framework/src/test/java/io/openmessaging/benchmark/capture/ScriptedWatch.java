package io.openmessaging.benchmark.capture;

import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capture.MessageSample;
import io.openmessaging.benchmark.spi.capture.SeenTopic;
import io.openmessaging.benchmark.spi.capture.TrafficWatch;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;

/** A system whose traffic is a function of time, and the clock that it is watched by. Waiting takes no time. */
final class ScriptedWatch implements TrafficWatch, Clock {
    private final Map<SeenTopic, LongUnaryOperator> topics = new LinkedHashMap<>();
    private long nanos;
    private long interruptAt = Long.MAX_VALUE;

    /** The script gives the position at each second, or -1 where it cannot be read. */
    ScriptedWatch with(SeenTopic topic, LongUnaryOperator script) {
        topics.put(topic, script);
        return this;
    }

    ScriptedWatch interruptedAt(long second) {
        interruptAt = second;
        return this;
    }

    static SeenTopic topic(String name, int partitions, Map<String, Integer> groups, int... sizes) {
        MessageSample sample = new MessageSample();
        for (int size : sizes) {
            sample.add(null, size, 0, 0);
            sample.addStored(size + 10);
        }
        return new SeenTopic(name, partitions, 1, 1.0 / partitions, sample, Settings.EMPTY, groups);
    }

    CapturedWorkload capture(int seconds) throws InterruptedException {
        return CapturedWorkload.of(this, Duration.ofSeconds(seconds), this);
    }

    @Override
    public Map<String, Long> positions() {
        Map<String, Long> positions = new HashMap<>();
        topics.forEach((topic, script) -> positions.put(topic.name(), script.applyAsLong(nanos / 1_000_000_000)));
        positions.values().removeIf(position -> position < 0);
        return positions;
    }

    @Override
    public List<SeenTopic> describe(Consumer<String> gaps) {
        return List.copyOf(topics.keySet());
    }

    @Override
    public void close() {}

    @Override
    public long nanoTime() {
        return nanos;
    }

    @Override
    public void parkUntil(long deadlineNanos) {
        nanos = deadlineNanos;
        if (nanos / 1_000_000_000 > interruptAt) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void spinUntil(long deadlineNanos) {
        parkUntil(deadlineNanos);
    }
}
