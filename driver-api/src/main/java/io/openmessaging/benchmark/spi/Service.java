package io.openmessaging.benchmark.spi;

import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultContext;
import java.util.Map;
import java.util.Optional;

/** A running embedded service. It listens on loopback only, and dies with this JVM however that ends. */
public interface Service extends AutoCloseable {
    /** Where clients connect. */
    String address();

    /** Versions and settings worth keeping with the result. */
    Map<String, String> facts();

    /**
     * The ids of its processes as they are now, by names that last through a restart, such as {@code broker-1}. Their
     * CPU is watched. Asked every second, on another thread; never blocks.
     */
    default Map<String, Long> processes() {
        return Map.of();
    }

    /** Why the run must stop now, such as a dead process or a disk about to fill. Asked every second; never blocks. */
    Optional<String> failure();

    /** For a fault of one of its provider's types, when it is due. Does nothing to the service yet. */
    default FaultAction action(Fault fault, FaultContext context) {
        throw new BenchmarkException("this service has no fault '" + fault.type() + "'");
    }

    /**
     * Whether it can serve another run, as a service that was started with this request would. Asked only after runs
     * whose faults were all undone, and that removed what they created. Throws as {@link ServiceProvider#start} does.
     */
    default boolean serves(Settings request) {
        return false;
    }

    /** Returns when what earlier runs deleted has left its disks, so that no run is measured over that work. Bounded. */
    default void awaitDeletions() throws InterruptedException {}

    /** Where it keeps data in a system that outlives it. Nothing may be written there before the run creates topics. */
    default Optional<Folder> outsideFolder() {
        return Optional.empty();
    }

    /**
     * A folder of a service's own.
     *
     * @param system as {@link IdentifiesSystem#system}
     */
    record Folder(String system, String name) {}

    /** Stops the service and removes its data. May be called twice. */
    @Override
    void close();
}
