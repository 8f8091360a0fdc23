package io.openmessaging.benchmark.spi;

import java.util.List;
import java.util.Map;

/** A driver that works with {@code --embedded}. */
public interface Embeddable {
    /** For the file's {@code embedded} section. The framework reads it. */
    Key FRESH = Key.of("fresh", Key.Type.FLAG, "Start the services anew for every run");

    /**
     * Starts what the driver needs, and returns the file with those services in place of its own addresses and
     * credentials. Runs on an instance that is never initialized. The framework stops the services, and hands out one
     * that is still up from the run before if it {@link Service#serves} the request.
     */
    Settings embed(Settings file, Demand demand, Services services);

    /** The file to {@link #embed}, changed so that its services also serve these forms of it, which streams use. */
    default Settings alsoServing(Settings file, List<Settings> forms) {
        return file;
    }

    /**
     * Throws a {@link BenchmarkException} with the cause and the fix if this host could never run the file embedded.
     * Called for all of a study's runs before the first, and starts nothing.
     */
    default void checkHost(Settings file) {}

    /**
     * Has the services fetch what they will need, and throws a {@link BenchmarkException} if they lack what the run asks
     * of them. Called for all of a study's runs before the first, and again before each {@link #embed}. Only the
     * kinds that it names can be given faults.
     */
    default void prepare(Settings file, Demand demand, Preparations services) {}

    /** Calls {@link ServiceProvider#prepare} by kind. */
    @FunctionalInterface
    interface Preparations {
        Map<String, String> prepare(String kind, Settings request);
    }

    /** Starts services by kind. */
    @FunctionalInterface
    interface Services {
        Service start(String kind, Settings request);
    }
}
