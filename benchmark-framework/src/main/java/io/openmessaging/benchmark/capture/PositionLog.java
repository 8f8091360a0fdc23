package io.openmessaging.benchmark.capture;

import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.spi.capture.TrafficWatch;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Each topic's position at even intervals. Its size does not grow with the time watched. */
final class PositionLog {
    private static final int MAX_INTERVALS = 600;
    private static final long MISSING = -1;

    private final Map<String, long[]> positions = new HashMap<>();
    private final long[] nanos;
    private int readings;
    private boolean cutShort;

    private PositionLog(int intervals) {
        nanos = new long[intervals + 1];
    }

    /** An interrupt ends it early, and is thrown only while there is nothing to keep. */
    static PositionLog record(TrafficWatch watch, Duration duration, Clock clock) throws InterruptedException {
        int intervals = (int) Math.max(1, Math.min(MAX_INTERVALS, duration.toSeconds()));
        long step = duration.toNanos() / intervals;
        PositionLog log = new PositionLog(intervals);
        long start = clock.nanoTime();
        try {
            // A slow reading takes the place of those that it overran.
            for (long due = 0; due <= intervals; ) {
                waitUntil(start + due * step, clock);
                log.add(clock.nanoTime(), watch.positions());
                due = Math.max(due + 1, Math.min(intervals, (clock.nanoTime() - start) / step + 1));
            }
        } catch (InterruptedException e) {
            if (log.readings < 2) {
                throw e;
            }
            log.cutShort = true;
        }
        return log;
    }

    private static void waitUntil(long deadlineNanos, Clock clock) throws InterruptedException {
        while (!Thread.interrupted()) {
            if (clock.nanoTime() - deadlineNanos >= 0) {
                return;
            }
            clock.parkUntil(deadlineNanos);
        }
        throw new InterruptedException();
    }

    private void add(long now, Map<String, Long> reading) {
        reading.forEach((topic, position) -> positions
                .computeIfAbsent(
                        topic,
                        none -> LongStream.generate(() -> MISSING)
                                .limit(nanos.length)
                                .toArray())[readings] = position);
        nanos[readings++] = now;
    }

    boolean cutShort() {
        return cutShort;
    }

    /** Those that stood still between their first and their last reading. */
    List<String> idleTopics() {
        return positions.keySet().stream()
                .filter(topic -> known(topic).length > 1 && rates(topic).mean() == 0)
                .sorted()
                .toList();
    }

    /** In positions a second. Missed readings are bridged evenly, and beyond the known ones the mean holds. */
    RateSeries rates(String topic) {
        double[] seconds =
                IntStream.range(1, readings).mapToDouble(i -> seconds(i - 1, i)).toArray();
        double[] rates = new double[seconds.length];
        int[] known = known(topic);
        if (known.length > 1) {
            Arrays.fill(rates, rate(topic, known[0], known[known.length - 1]));
            for (int i = 1; i < known.length; i++) {
                Arrays.fill(rates, known[i - 1], known[i], rate(topic, known[i - 1], known[i]));
            }
        }
        return new RateSeries(seconds, rates);
    }

    double seconds() {
        return seconds(0, readings - 1);
    }

    private int[] known(String topic) {
        long[] its = positions.get(topic);
        return IntStream.range(0, readings)
                .filter(i -> its != null && its[i] != MISSING)
                .toArray();
    }

    private double rate(String topic, int from, int to) {
        long[] its = Objects.requireNonNull(positions.get(topic));
        return (double) Math.max(0, its[to] - its[from]) / seconds(from, to);
    }

    private double seconds(int from, int to) {
        return (double) (nanos[to] - nanos[from]) / 1e9;
    }
}
