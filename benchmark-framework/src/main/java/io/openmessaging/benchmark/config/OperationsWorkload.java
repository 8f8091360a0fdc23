package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.config.value.Warmup;
import io.openmessaging.benchmark.loader.Extensions;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.TypedKey;
import io.openmessaging.benchmark.spi.operation.OperationType;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A resolved workload of operations, typed.
 *
 * @param iterations over all workers; 0 when the duration decides
 * @param concurrency lanes on each worker
 * @param rate operations a second over all workers; 0 for a closed loop
 */
public record OperationsWorkload(
        String operation,
        long iterations,
        Duration duration,
        Warmup warmup,
        int concurrency,
        double rate,
        Duration stallTimeout) {
    public static final String OPERATION = "operation";
    public static final TypedKey<Duration> STALL_TIMEOUT = Key.duration(
                    "stallTimeout", "How long a run may complete no operation before it fails.")
            .orElse("5m");
    public static final TypedKey<Duration> TEST_DURATION =
            Key.duration("testDuration", "The measured time, in place of `iterations`.");
    public static final TypedKey<Double> RATE =
            Key.number("rate", "Operations a second over all workers. Default: each starts when the last ends.");
    private static final TypedKey<String> TYPE =
            Key.text(OPERATION, "What to do, such as `tier-fetch`. It makes the file an operations workload.");
    private static final TypedKey<Long> ITERATIONS = Key.integer(
                    "iterations", "Measure this many operations, shared over the workers, then end.")
            .between(1, 1_000_000_000_000L);
    private static final TypedKey<Long> CONCURRENCY = Key.integer(
                    "concurrency", "The most operations under way at once on each worker.")
            .between(1, 4096)
            .orElse(1);
    private static final Key WARMUP = Key.text(
                    Warmup.KEY,
                    "Unmeasured load, after the operation's own warm-up: a duration, or `auto` for until it is steady.")
            .orElse(Warmup.AUTO);

    /** Without those that the installed operations add. */
    public static final List<Key> KEYS = List.of(
            MessagingKeys.NAME,
            TYPE,
            STALL_TIMEOUT,
            ITERATIONS,
            TEST_DURATION,
            WARMUP,
            CONCURRENCY,
            RATE,
            Objective.KEY);

    public static final List<Key> UNTIMED_KEYS = List.of(MessagingKeys.NAME, TYPE, STALL_TIMEOUT, Objective.KEY);

    public static final List<OperationType> TYPES = Extensions.of(OperationType.class);

    public static Optional<OperationType> typeNamed(String name) {
        return TYPES.stream().filter(type -> type.name().equals(name)).findFirst();
    }

    /** Empty for another kind of workload. Reads resolved keys; it validates nothing. */
    public static Optional<OperationsWorkload> of(Settings keys) {
        return keys.find(TYPE)
                .map(operation -> new OperationsWorkload(
                        operation,
                        keys.find(ITERATIONS).orElse(0L),
                        keys.find(TEST_DURATION).orElse(Duration.ZERO),
                        Warmup.of(keys),
                        Math.toIntExact(keys.get(CONCURRENCY)),
                        keys.find(RATE).orElse(0.0),
                        keys.get(STALL_TIMEOUT)));
    }

    /** False for a test that each worker performs once. */
    public boolean timed() {
        return iterations > 0 || !duration.isZero();
    }

    public Optional<OperationType> type() {
        return typeNamed(operation);
    }
}
