package io.openmessaging.benchmark.spi.fault;

import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A value of a fault's {@code type}.
 *
 * @param keys those that it takes beside {@code type}, {@code name}, {@code at} and {@code for}
 * @param problem what is wrong with an entry beyond unknown keys and wrong types: the cause and the fix
 */
public record FaultType(String name, Span span, List<Key> keys, Function<Settings, Optional<String>> problem) {
    /** When a fault's phase ends. */
    public enum Span {
        /** When it has been undone, after {@code for}; or with the measured time. */
        HELD,
        /** When {@link FaultAction#begin} returns. What {@code for} means, if anything, is the action's own affair. */
        ENDS_ITSELF,
        /** After {@code for}, or else once the system has settled. What it does is unknown, so any change proves it. */
        UNTIL_SETTLED
    }

    public boolean takes(String key) {
        return keys.stream().anyMatch(own -> own.name().equals(key));
    }

    /** One that is held, and takes no keys of its own. */
    public static FaultType plain(String name) {
        return new FaultType(name, Span.HELD, List.of(), entry -> Optional.empty());
    }
}
