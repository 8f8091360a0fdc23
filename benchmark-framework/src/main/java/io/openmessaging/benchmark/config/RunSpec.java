package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One run: resolved, validated and immutable.
 *
 * @param driver the driver file with overrides applied, secrets included
 * @param command the arguments that repeat this run, secrets included
 */
public record RunSpec(
        Placement placement,
        Workload resolved,
        Settings driver,
        Map<String, String> labels,
        long seed,
        boolean embedded,
        boolean keep,
        List<String> command) {
    public Settings workload() {
        return resolved.keys();
    }

    public List<byte[]> payloads() {
        return resolved.payloads();
    }

    public MessagingWorkload messaging() {
        return resolved.messaging();
    }

    /** Empty for a run of messages. */
    public Optional<OperationsWorkload> operations() {
        return resolved.operations();
    }

    /** Each stream as a run by itself, with its own driver file and seed. A run without streams is its only one. */
    public List<RunSpec> streams() {
        if (resolved.streams().isEmpty()) {
            return List.of(this);
        }
        return resolved.streams().entrySet().stream()
                .map(stream -> new RunSpec(
                        placement,
                        stream.getValue(),
                        StreamOverrides.fileOf(driver, stream.getKey()),
                        labels,
                        seed + ((long) stream.getKey().hashCode() << Integer.SIZE),
                        embedded,
                        keep,
                        command))
                .toList();
    }

    public RunSpec with(Workload other) {
        return new RunSpec(placement, other, driver, labels, seed, embedded, keep, command);
    }

    public Demand demand() {
        return resolved.demand();
    }
}
