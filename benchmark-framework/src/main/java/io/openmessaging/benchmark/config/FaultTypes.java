package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.loader.Extensions;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.ServiceProvider;
import io.openmessaging.benchmark.spi.fault.FaultType;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The types of fault that the installed services declare. */
public final class FaultTypes {
    public static final List<FaultType> ALL = Extensions.of(ServiceProvider.class).stream()
            .flatMap(provider -> provider.faultTypes().stream())
            .sorted(Comparator.comparing(FaultType::name))
            .toList();

    private FaultTypes() {}

    /** The keys of an entry of {@code faults}, of whichever type. */
    static List<Key> entryKeys() {
        Stream<Key> common = Stream.of(
                Key.choice(
                        "type",
                        "What breaks. Required.",
                        ALL.stream().map(FaultType::name).toArray(String[]::new)),
                Key.duration("at", "When, from the start of the measured time."),
                Key.flag("before", "In place of `at`: before the load, and for the whole run."),
                Key.duration("for", "For how long. Default: the rest of the measured time."));
        return Stream.concat(
                        common,
                        ALL.stream().flatMap(type -> type.keys().stream()).distinct())
                .toList();
    }
}
