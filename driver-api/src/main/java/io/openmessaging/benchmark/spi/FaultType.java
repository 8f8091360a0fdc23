package io.openmessaging.benchmark.spi;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A value of a fault's {@code type}, which a {@link ServiceProvider} declares and its {@link Service} injects.
 *
 * @param keys those that it takes beside {@code type}, {@code at} and {@code for}
 * @param problem what is wrong with an entry beyond unknown keys and wrong types: the cause and the fix
 */
public record FaultType(String name, List<Key> keys, Function<Settings, Optional<String>> problem) {
    /** One that takes no keys of its own. */
    public static FaultType plain(String name) {
        return new FaultType(name, List.of(), entry -> Optional.empty());
    }
}
