package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.MetricSink;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Counts failures by cause, and puts them into words only once an interval. Not thread-safe. */
public final class FailureCounts {
    private static final int MAX_KINDS = 64;

    private final Map<Kind, Count> counts = new LinkedHashMap<>();

    public void add(Throwable failure) {
        add(failure, 1);
    }

    public void add(Throwable failure, int times) {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        Kind kind = new Kind(cause.getClass(), cause.getMessage());
        if (counts.size() >= MAX_KINDS && !counts.containsKey(kind)) {
            kind = new Kind(cause.getClass(), null);
        }
        counts.computeIfAbsent(kind, unused -> new Count(cause)).times += times;
    }

    /** Hands over the interval's failures, and returns their number. */
    public long cut(String activity, MetricSink sink) {
        long total = 0;
        for (Count count : counts.values()) {
            sink.error(activity, BenchmarkException.describe(count.example), count.times);
            total += count.times;
        }
        counts.clear();
        return total;
    }

    private record Kind(Class<?> type, @Nullable String message) {}

    private static final class Count {
        final Throwable example;
        long times;

        Count(Throwable example) {
            this.example = example;
        }
    }
}
