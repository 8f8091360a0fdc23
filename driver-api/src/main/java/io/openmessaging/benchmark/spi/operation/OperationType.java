package io.openmessaging.benchmark.spi.operation;

import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;

/**
 * A value of a workload's {@code operation} key, with the keys that go with it. Found with
 * {@link java.util.ServiceLoader}. These methods must neither connect to anything nor look at the host.
 */
public interface OperationType {
    String name();

    /** False for a test that each worker performs once, and that gives checks in place of figures. */
    default boolean timed() {
        return true;
    }

    /** Beyond those that every timed operation has, such as {@code iterations}; or one of those, with another default. */
    List<Key> keys();

    /** The names of the latencies that it times, so that a misspelt {@code --metric} is refused before the run. */
    default List<String> latencies() {
        return List.of();
    }

    /** What is wrong beyond unknown keys and wrong types. */
    List<Problem> validate(Settings workload);

    /** What the run will ask of the system, in a sentence for the user, who may have to pay for it. */
    String estimate(Settings workload, int workers);
}
