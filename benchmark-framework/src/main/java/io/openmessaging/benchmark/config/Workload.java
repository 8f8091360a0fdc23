package io.openmessaging.benchmark.config;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.Optional;

/**
 * A resolved workload of any kind, parsed once for all the runs that use it.
 *
 * @param keys with defaults and overrides applied, as {@code --dry-run} prints them
 * @param payloads the content of the payload file; empty when payloads are generated
 * @param operations empty for a workload of messages
 */
public record Workload(
        @JsonValue Settings keys,
        List<byte[]> payloads,
        MessagingWorkload messaging,
        Optional<OperationsWorkload> operations,
        Demand demand) {
    /** A result saves only the keys. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Workload saved(Settings keys) {
        return of(keys, List.of());
    }

    public static Workload of(Settings keys, List<byte[]> payloads) {
        Optional<OperationsWorkload> operations = OperationsWorkload.of(keys);
        MessagingWorkload messaging = MessagingWorkload.of(keys);
        return new Workload(
                keys,
                payloads,
                messaging,
                operations,
                operations.isPresent() ? Demand.ofOperations(keys) : messaging.demand(payloads));
    }
}
