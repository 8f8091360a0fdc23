package io.openmessaging.benchmark.spi;

import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One row in a table of keys. The table drives parsing, suggestions, the schemas and the reference page. The factories
 * that are named after a type give a {@link TypedKey}, whose value can be read as that type and no other.
 */
public sealed class Key permits TypedKey {
    private final String name;
    private final Type type;
    private final @Nullable Object fallback;
    private final String description;
    private final List<String> choices;
    private final List<Key> children;
    private final Predicate<String> harmlessNames;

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
        SECTION_LIST,
        /** Like sections, under names that the user chooses. */
        NAMED_SECTIONS
    }

    public Key(
            String name,
            Type type,
            @Nullable Object fallback,
            String description,
            List<String> choices,
            List<Key> children) {
        this(name, type, fallback, description, choices, children, property -> false);
    }

    Key(
            String name,
            Type type,
            @Nullable Object fallback,
            String description,
            List<String> choices,
            List<Key> children,
            Predicate<String> harmlessNames) {
        this.harmlessNames = harmlessNames;
        this.name = name;
        this.type = type;
        this.fallback = fallback;
        this.description = description;
        this.choices = List.copyOf(choices);
        this.children = List.copyOf(children);
    }

    public static Key of(String name, Type type, String description) {
        return new Key(name, type, null, description, List.of(), List.of());
    }

    public static Key choice(String name, String description, String... choices) {
        return new Key(name, Type.CHOICE, null, description, List.of(choices), List.of());
    }

    public static Key section(String name, String description, List<Key> children) {
        return new Key(name, Type.SECTION, null, description, List.of(), children);
    }

    public static TypedKey<String> text(String name, String description) {
        return new TypedKey<>(of(name, Type.TEXT, description), settings -> settings.text(name));
    }

    public static TypedKey<Long> integer(String name, String description) {
        return new TypedKey<>(of(name, Type.INTEGER, description), settings -> settings.integer(name));
    }

    public static TypedKey<Double> number(String name, String description) {
        return new TypedKey<>(of(name, Type.NUMBER, description), settings -> settings.number(name));
    }

    public static TypedKey<Boolean> flag(String name, String description) {
        return new TypedKey<>(of(name, Type.FLAG, description), settings -> settings.flag(name));
    }

    public static TypedKey<Duration> duration(String name, String description) {
        return new TypedKey<>(of(name, Type.DURATION, description), settings -> settings.duration(name));
    }

    public static TypedKey<Long> size(String name, String description) {
        return new TypedKey<>(of(name, Type.SIZE, description), settings -> settings.bytes(name));
    }

    public static TypedKey<List<String>> texts(String name, String description) {
        return new TypedKey<>(of(name, Type.TEXT_LIST, description), settings -> Optional.of(settings.texts(name)));
    }

    public static <E extends Enum<E>> TypedKey<E> oneOf(String name, Class<E> type, String description) {
        String[] choices =
                Arrays.stream(type.getEnumConstants()).map(Enum::name).toArray(String[]::new);
        return new TypedKey<>(
                choice(name, description, choices),
                settings -> settings.text(name).map(text -> Enum.valueOf(type, text)));
    }

    public static TypedKey<List<Settings>> sections(String name, String description, List<Key> children) {
        return new TypedKey<>(
                new Key(name, Type.SECTION_LIST, null, description, List.of(), children),
                settings -> Optional.of(settings.sections(name)));
    }

    /** Read in the order written. */
    public static TypedKey<Map<String, Settings>> namedSections(String name, String description, List<Key> children) {
        return new TypedKey<>(new Key(name, Type.NAMED_SECTIONS, null, description, List.of(), children), settings -> {
            Settings all = settings.section(name);
            Map<String, Settings> byName = new LinkedHashMap<>();
            all.asMap().keySet().forEach(each -> byName.put(each, all.section(each)));
            return Optional.of(byName);
        });
    }

    public Key orElse(Object value) {
        return new Key(name, type, value, description, choices, children, harmlessNames);
    }

    /** For a text that is never secret, and so may be shown and saved. Numbers, flags and choices always may. */
    public Key harmless() {
        return harmless(property -> true);
    }

    /** For a block of properties: those that are never secret. */
    public Key harmless(Predicate<String> names) {
        return new Key(name, type, fallback, description, choices, children, names);
    }

    public Predicate<String> harmlessNames() {
        return harmlessNames;
    }

    public String name() {
        return name;
    }

    public Type type() {
        return type;
    }

    /** The value when the key is absent, as a user would write it. */
    public @Nullable Object fallback() {
        return fallback;
    }

    public String description() {
        return description;
    }

    /** The values of a {@code CHOICE}. */
    public List<String> choices() {
        return choices;
    }

    /** The keys inside a {@code SECTION}, or inside each of several. */
    public List<Key> children() {
        return children;
    }
}
