package io.openmessaging.benchmark.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row in a table of keys. The table drives parsing, suggestions and the reference page.
 *
 * @param fallback the value when the key is absent, as a user would write it
 * @param choices the values of a {@code CHOICE}
 * @param children the keys inside a {@code SECTION}, or inside each entry of a {@code SECTION_LIST}
 */
public record Key(
        String name,
        Type type,
        @Nullable Object fallback,
        String description,
        List<String> choices,
        List<Key> children) {
    /** What a value may be. */
    public enum Type {
        TEXT,
        INTEGER,
        NUMBER,
        FLAG,
        /** Such as {@code 20s}. */
        DURATION,
        /** Bytes, such as {@code 200MiB}. */
        SIZE,
        CHOICE,
        /** A block of Java-properties text. */
        PROPERTIES,
        TEXT_LIST,
        SECTION,
        SECTION_LIST
    }

    public static Key of(String name, Type type, String description) {
        return new Key(name, type, null, description, List.of(), List.of());
    }

    public static Key choice(String name, String description, String... choices) {
        return new Key(name, Type.CHOICE, null, description, List.of(choices), List.of());
    }

    public static Key section(String name, String description, List<Key> children) {
        return new Key(name, Type.SECTION, null, description, List.of(), List.copyOf(children));
    }

    public Key orElse(Object value) {
        return new Key(name, type, value, description, choices, children);
    }
}
