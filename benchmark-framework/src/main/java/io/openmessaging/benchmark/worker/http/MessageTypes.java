package io.openmessaging.benchmark.worker.http;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.worker.Command;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that may travel, found by following {@link Command}'s sealed types. A peer can name no other class. */
final class MessageTypes {
    private static final Map<String, Class<?>> COMMANDS =
            leaves(Command.class).collect(Collectors.toMap(MessageTypes::name, type -> type));
    private static final Set<Class<?>> TYPES = reachableTypes();

    private MessageTypes() {}

    static Collection<Class<?>> commands() {
        return COMMANDS.values();
    }

    static Optional<Class<?>> command(String name) {
        return Optional.ofNullable(COMMANDS.get(name));
    }

    /** Such as {@code RunCommand.Open}. */
    static String name(Class<?> command) {
        return command.getName()
                .substring(command.getPackageName().length() + 1)
                .replace('$', '.');
    }

    static JavaType replyType(Class<?> command) {
        return typeOf(command).findSuperType(Command.class).containedType(0);
    }

    /** The records that stand for a sealed type inside a command or a reply, such as the orders. */
    static List<Class<?>> variants() {
        return TYPES.stream()
                .filter(Class::isSealed)
                .flatMap(MessageTypes::leaves)
                .toList();
    }

    /** Differs between builds whose messages differ, even under one version number. */
    static String fingerprint() {
        String shapes = TYPES.stream()
                .filter(Class::isRecord)
                .map(type -> type.getName() + Arrays.toString(type.getRecordComponents()))
                .sorted()
                .collect(Collectors.joining());
        return HexFormat.of().toHexDigits(shapes.hashCode());
    }

    private static Stream<Class<?>> leaves(Class<?> type) {
        return type.isSealed()
                ? Arrays.stream(type.getPermittedSubclasses()).flatMap(MessageTypes::leaves)
                : Stream.of(type);
    }

    private static Set<Class<?>> reachableTypes() {
        Set<Class<?>> found = new HashSet<>();
        follow(typeOf(Snapshot.class), found);
        for (Class<?> command : COMMANDS.values()) {
            follow(typeOf(command), found);
            follow(replyType(command), found);
        }
        return found;
    }

    private static void follow(JavaType type, Set<Class<?>> found) {
        type.getBindings().getTypeParameters().forEach(parameter -> follow(parameter, found));
        Class<?> raw = type.getRawClass();
        if (!found.add(raw)) {
            return;
        }
        if (raw.isRecord()) {
            for (RecordComponent component : raw.getRecordComponents()) {
                follow(typeOf(component.getGenericType()), found);
            }
        } else if (raw.isSealed()) {
            leaves(raw).forEach(leaf -> follow(typeOf(leaf), found));
        }
    }

    private static JavaType typeOf(java.lang.reflect.Type type) {
        return TypeFactory.defaultInstance().constructType(type);
    }
}
