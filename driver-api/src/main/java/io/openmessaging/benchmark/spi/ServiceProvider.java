package io.openmessaging.benchmark.spi;

import io.openmessaging.benchmark.spi.fault.FaultType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Starts one kind of embedded service. Found with {@link java.util.ServiceLoader}. */
public interface ServiceProvider {
    /** What drivers ask for, such as {@code kafka}. */
    String kind();

    /** What a workload may ask its services to suffer. */
    default List<FaultType> faultTypes() {
        return List.of();
    }

    /**
     * Why a service started with this request could not suffer a fault of one of these types, or of a driver's: the cause and the fix.
     * Asked before anything starts.
     *
     * @param earlier the run's faults that are due before it, of whichever type
     */
    default Optional<String> faultProblem(Settings request, Fault fault, List<Fault> earlier) {
        return Optional.empty();
    }

    /**
     * Fetches what {@link #start} will need, and starts nothing. Quick when it has been done before.
     *
     * @param progress takes a few words before each slow step
     * @return those of the service's facts that are known by now
     * @throws BenchmarkException with the cause, when the service could not start
     */
    default Map<String, String> prepare(Settings request, Consumer<String> progress) {
        return Map.of();
    }

    /**
     * Returns when the service answers. After a failure or an interrupt, nothing may be left running or on disk.
     *
     * @param logs an existing folder for the service's own logs, which are kept with the result
     * @throws BenchmarkException with the cause, when the service cannot start
     */
    Service start(Settings request, Path logs);

    /** Deletes the {@link Service#outsideFolder} that a killed run left, if it is of this kind of service. */
    default void deleteFolder(Settings driverFile, Service.Folder folder) {}
}
