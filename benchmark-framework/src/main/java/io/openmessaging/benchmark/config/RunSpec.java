package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One run: resolved, validated and immutable.
 *
 * @param workload the workload's keys with defaults and overrides applied, as {@code --dry-run} prints them
 * @param payloads the content of the payload file; empty when payloads are generated
 * @param driver the driver file with overrides applied, secrets included
 * @param command the arguments that repeat this run, secrets masked
 */
public record RunSpec(
        Placement placement,
        Settings workload,
        List<byte[]> payloads,
        Settings driver,
        Map<String, String> labels,
        long seed,
        boolean embedded,
        boolean keep,
        List<String> command) {
    public MessagingWorkload messaging() {
        return MessagingWorkload.of(workload);
    }

    /** Empty for a run of messages. */
    public Optional<OperationsWorkload> operations() {
        return OperationsWorkload.of(workload);
    }

    public Demand demand() {
        return operations().isPresent()
                ? Demand.ofOperations(workload)
                : messaging().demand(payloads);
    }
}
