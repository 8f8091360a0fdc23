package io.openmessaging.benchmark.spi;

import java.util.List;

/**
 * A driver that describes its file. These methods run on the coordinator, on an instance that is never initialized,
 * and must neither connect to anything nor look at the host.
 */
public interface Configurable {
    /** Every key of the file but {@code name} and {@code driverClass}. */
    List<Key> keys();

    /** What is wrong beyond unknown keys and wrong types, which the framework finds from {@link #keys}. */
    List<Problem> validate(Settings file, Demand demand);

    /** The file, pointed at the cluster that {@code --bootstrap-servers} names. */
    default Settings withBootstrapServers(Settings file, String servers) {
        throw new BenchmarkException("this driver has no bootstrap servers; leave out --bootstrap-servers");
    }
}
