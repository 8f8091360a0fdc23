package io.openmessaging.benchmark.spi;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.openmessaging.benchmark.text.PropertiesText;
import io.openmessaging.benchmark.text.Quantities;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The content of a driver file, or of a section in one: an immutable tree of maps, lists and scalars. */
public final class Settings {
    public static final Settings EMPTY = new Settings(Map.of());

    private final Map<String, Object> values;

    /** Keys without a value count as absent. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Settings(Map<String, ?> values) {
        Map<String, Object> present = new LinkedHashMap<>();
        values.forEach((key, value) -> {
            if (value != null) {
                present.put(key, value instanceof Settings section ? section.values : value);
            }
        });
        this.values = Collections.unmodifiableMap(present);
    }

    public static Settings read(File file) throws IOException {
        return Yaml.MAPPER.readValue(file, Settings.class);
    }

    public static Settings parse(String yaml) {
        try {
            return Yaml.MAPPER.readValue(yaml, Settings.class);
        } catch (JsonProcessingException e) {
            // The parser's own message quotes the text, which may hold a password.
            throw new BenchmarkException("The driver file is not a YAML map of keys and values"
                    + (e.getLocation() == null
                            ? ""
                            : " (line " + e.getLocation().getLineNr() + ")"));
        }
    }

    public String toYaml() {
        try {
            return Yaml.MAPPER.writeValueAsString(values);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    @JsonValue
    public Map<String, Object> asMap() {
        return values;
    }

    public boolean has(String key) {
        return values.containsKey(key);
    }

    /** The value, or else the key's default. Throws when there is neither. */
    public <T> T get(TypedKey<T> key) {
        Object fallback = key.fallback();
        return (fallback == null || has(key.name()) ? this : EMPTY.with(key.name(), fallback))
                .find(key)
                .orElseThrow(() -> new BenchmarkException(key.name() + " is missing"));
    }

    /** The value without the key's default. An absent list is an empty one. */
    public <T> Optional<T> find(TypedKey<T> key) {
        return key.readFrom(this);
    }

    public Optional<String> text(String key) {
        return Optional.ofNullable(values.get(key)).map(String::valueOf);
    }

    public Optional<Long> integer(String key) {
        return parsed(key, Quantities::integer);
    }

    public Optional<Double> number(String key) {
        return parsed(key, text -> Quantities.number(text).doubleValue());
    }

    public Optional<Boolean> flag(String key) {
        return parsed(key, Quantities::flag);
    }

    public Optional<Duration> duration(String key) {
        return parsed(key, Quantities::duration);
    }

    public Optional<Long> bytes(String key) {
        return parsed(key, Quantities::bytes);
    }

    /** A YAML list, or one text split at commas. */
    public List<String> texts(String key) {
        if (values.get(key) instanceof List<?> list) {
            return list.stream().map(String::valueOf).toList();
        }
        return text(key).stream()
                .flatMap(text -> Arrays.stream(text.split(",")))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** Empty when the key is absent. */
    public Settings section(String key) {
        return toSection(values.get(key));
    }

    /** The entries of a list of sections. Empty when the key is absent. */
    public List<Settings> sections(String key) {
        return values.get(key) instanceof List<?> list
                ? list.stream().map(Settings::toSection).toList()
                : List.of();
    }

    private static Settings toSection(@Nullable Object content) {
        if (content instanceof Settings settings) {
            return settings;
        }
        Map<String, Object> section = new LinkedHashMap<>();
        if (content instanceof Map<?, ?> map) {
            map.forEach((name, value) -> section.put(String.valueOf(name), value));
        }
        return new Settings(section);
    }

    /** A block of Java-properties text, in the order written. Empty when the key is absent. */
    public Map<String, String> properties(String key) {
        return PropertiesText.parse(text(key).orElse(""));
    }

    /** A copy with one value replaced; the value may be another {@code Settings}. */
    public Settings with(String key, Object value) {
        Map<String, Object> changed = new LinkedHashMap<>(values);
        changed.put(key, value);
        return new Settings(changed);
    }

    public Settings without(String key) {
        Map<String, Object> changed = new LinkedHashMap<>(values);
        changed.remove(key);
        return new Settings(changed);
    }

    public Settings withProperties(String key, Map<String, String> properties) {
        return with(key, PropertiesText.format(properties));
    }

    public Settings withProperty(String key, String property, String value) {
        Map<String, String> changed = properties(key);
        changed.put(property, value);
        return withProperties(key, changed);
    }

    private <T> Optional<T> parsed(String key, Function<String, T> parser) {
        try {
            return text(key).map(parser);
        } catch (IllegalArgumentException e) {
            throw new BenchmarkException(key + ": " + e.getMessage(), e);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Settings settings && values.equals(settings.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    /** Only the keys, since values may be secret. */
    @Override
    public String toString() {
        return "Settings" + values.keySet();
    }

    /** Loaded on first use: building a mapper takes a noticeable part of start-up. */
    private static final class Yaml {
        static final ObjectMapper MAPPER =
                YAMLMapper.builder().disable(YAMLGenerator.Feature.SPLIT_LINES).build();
    }
}
