package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.operation.OperationType;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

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

    public static final List<OperationType> TYPES =
            ServiceLoader.load(OperationType.class, OperationsWorkload.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();

    public static Optional<OperationType> typeNamed(String name) {
        return TYPES.stream().filter(type -> type.name().equals(name)).findFirst();
    }

    /** Empty for another kind of workload. Reads resolved keys; it validates nothing. */
    public static Optional<OperationsWorkload> of(Settings keys) {
        return keys.text(OPERATION)
                .map(operation -> new OperationsWorkload(
                        operation,
                        keys.integer("iterations").orElse(0L),
                        keys.duration("testDuration").orElse(Duration.ZERO),
                        Warmup.of(keys),
                        Math.toIntExact(keys.integer("concurrency").orElse(1L)),
                        keys.number("rate").orElse(0.0),
                        keys.duration("stallTimeout").orElse(Duration.ofMinutes(5))));
    }

    /** Whether these are the keys of a pass-or-fail test, whose result is its checks and not its figures. */
    public static boolean isTest(Settings keys) {
        return of(keys).filter(workload -> !workload.timed()).isPresent();
    }

    /** False for a test that each worker performs once. */
    public boolean timed() {
        return iterations > 0 || !duration.isZero();
    }

    public Optional<OperationType> type() {
        return typeNamed(operation);
    }
}
