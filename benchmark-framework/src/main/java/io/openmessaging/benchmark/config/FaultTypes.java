package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.loader.Extensions;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.ServiceProvider;
import io.openmessaging.benchmark.spi.TypedKey;
import io.openmessaging.benchmark.spi.fault.FaultProvider;
import io.openmessaging.benchmark.spi.fault.FaultType;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The types of fault: the framework's own, and those that the installed services and drivers declare. */
public final class FaultTypes {
    public static final TypedKey<String> RUN =
            Key.text("run", "For `command`: the shell command. Only in a study file or a flag. Required.");
    public static final TypedKey<String> UNDO =
            Key.text("undo", "For `command`: what runs after `for`, or else when the run ends, however it ends.");
    public static final TypedKey<String> GROUP = Key.text(
            "group", "For `consumer-pause` and `consumer-restart`: `NAME` or `STREAM/NAME`. Default: every group.");

    public static final FaultType COMMAND = new FaultType(
            "command",
            FaultType.Span.UNTIL_SETTLED,
            List.of(RUN, UNDO),
            entry -> entry.find(RUN).filter(text -> !text.isBlank()).isPresent()
                    ? Optional.empty()
                    : Optional.of("it needs a command, such as run: ./stop-server.sh"));
    public static final FaultType CONSUMER_PAUSE =
            new FaultType("consumer-pause", FaultType.Span.HELD, List.of(GROUP), entry -> Optional.empty());
    public static final FaultType CONSUMER_RESTART =
            new FaultType("consumer-restart", FaultType.Span.ENDS_ITSELF, List.of(GROUP), entry -> Optional.empty());

    /** Those that precede the load come first. */
    public static final Comparator<Fault> IN_TIME =
            Comparator.comparing((Fault fault) -> !fault.precedesLoad()).thenComparing(Fault::at);

    private static final Map<String, FaultType> BY_NAME = new TreeMap<>();
    private static final Map<String, String> SERVICE_KINDS = new HashMap<>();
    private static final Set<String> OF_DRIVERS = new HashSet<>();

    static {
        List.of(COMMAND, CONSUMER_PAUSE, CONSUMER_RESTART).forEach(FaultTypes::add);
        for (ServiceProvider provider : Extensions.of(ServiceProvider.class)) {
            provider.faultTypes().stream()
                    .filter(FaultTypes::add)
                    .forEach(type -> SERVICE_KINDS.put(type.name(), provider.kind()));
        }
        for (FaultProvider provider : Extensions.of(FaultProvider.class)) {
            provider.faultTypes().stream().filter(FaultTypes::add).forEach(type -> OF_DRIVERS.add(type.name()));
        }
    }

    public static final List<FaultType> ALL = List.copyOf(BY_NAME.values());

    private FaultTypes() {}

    /** The first of a name stays. */
    private static boolean add(FaultType type) {
        return BY_NAME.putIfAbsent(type.name(), type) == null;
    }

    /** For a name that the key {@code type} has accepted. */
    public static FaultType named(String type) {
        return Objects.requireNonNull(BY_NAME.get(type), type);
    }

    /** The kind of embedded service that has this type, if it is a service's. */
    public static Optional<String> serviceOf(String type) {
        return Optional.ofNullable(SERVICE_KINDS.get(type));
    }

    public static boolean needsDriver(Fault fault) {
        return OF_DRIVERS.contains(fault.type());
    }

    public static boolean isCommand(Fault fault) {
        return fault.type().equals(COMMAND.name());
    }

    /** Whether faults that are still one text, as in a flag, have a key of a command. */
    public static boolean mayHoldCommand(String faults) {
        return faults.matches("(?is).*\\b(run|undo)\\W*[:=].*");
    }

    public static boolean actsOnConsumers(Fault fault) {
        return Stream.of(CONSUMER_PAUSE, CONSUMER_RESTART)
                .anyMatch(type -> type.name().equals(fault.type()));
    }

    /** The keys of an entry of {@code faults}, of whichever type. */
    static List<Key> entryKeys() {
        Map<String, Key> keys = new LinkedHashMap<>();
        Stream.concat(
                        Stream.of(
                                Key.choice(
                                        "type",
                                        "What happens. Required.",
                                        BY_NAME.keySet().toArray(String[]::new)),
                                Key.text("name", "What its phase is called. Default: its type."),
                                Key.duration("at", "When, from the start of the measured time."),
                                Key.flag("before", "In place of `at`: before the load, and for the whole run."),
                                Key.duration(
                                        "for",
                                        "How long it lasts, or each in turn stays away. Default: until it is over by"
                                                + " itself, or else the rest of the measured time.")),
                        ALL.stream().flatMap(type -> type.keys().stream()))
                .forEach(key -> keys.putIfAbsent(key.name(), key));
        return List.copyOf(keys.values());
    }
}
