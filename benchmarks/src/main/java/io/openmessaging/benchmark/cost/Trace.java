package io.openmessaging.benchmark.cost;

import io.openmessaging.benchmark.spi.BenchmarkException;
import java.time.Instant;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;

/** Readings of a counter by epoch millisecond, so that a stretch can be chosen after the run. Thread-safe. */
final class Trace {
    private final NavigableMap<Long, Long> readings = new ConcurrentSkipListMap<>();

    void add(long millis, long value) {
        readings.put(millis, value);
    }

    /** Interpolates between readings, and never guesses beyond them. */
    double rise(long from, long to) {
        return at(to) - at(from);
    }

    private double at(long millis) {
        Map.Entry<Long, Long> before = readings.floorEntry(millis);
        Map.Entry<Long, Long> after = readings.ceilingEntry(millis);
        if (before == null || after == null) {
            throw new BenchmarkException("nothing was read around " + Instant.ofEpochMilli(millis));
        }
        double share = (double) (millis - before.getKey()) / Math.max(1, after.getKey() - before.getKey());
        return before.getValue() + share * (after.getValue() - before.getValue());
    }

    /** When the counter was first seen above a value. */
    Optional<Long> firstAbove(long value) {
        return readings.entrySet().stream()
                .filter(reading -> reading.getValue() > value)
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
