package io.openmessaging.benchmark.cli;

import io.openmessaging.benchmark.config.MessagingKeys;
import io.openmessaging.benchmark.config.StreamKeys;
import io.openmessaging.benchmark.config.file.PriceList;
import io.openmessaging.benchmark.config.file.WorkersFile;
import io.openmessaging.benchmark.config.fork.Forks;
import io.openmessaging.benchmark.config.workload.WorkloadFile;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.fork.ForkKey;
import io.openmessaging.benchmark.study.StudyKeys;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** JSON Schemas of the files, from the key tables. They catch unknown keys and wrong shapes; --dry-run judges values. */
final class Schemas {
    private static final Map<String, Object> SCALAR = ordered("type", List.of("string", "number", "boolean", "null"));

    private Schemas() {}

    static Map<String, Object> workload() {
        return file("workload", workloadBody());
    }

    /** Other keys are allowed, since any driver may bring its own. */
    static Map<String, Object> driver(List<Key> keys) {
        Map<String, Object> properties = properties(keys, false);
        Forks.DRIVERS.forEach(driver -> addForks(properties, driver.keys()));
        return file("driver", ordered("type", "object", "required", List.of("driverClass"), "properties", properties));
    }

    static Map<String, Object> study() {
        Map<String, Object> top = properties(StudyKeys.top(StudyCommand.flagKeys()), false);
        top.put(
                "parts",
                ordered("type", "object", "additionalProperties", closed(properties(StudyKeys.part(), false))));
        Map<String, Object> schema = file("study", closed(top));
        schema.put("definitions", Map.of("workload", workloadBody()));
        return schema;
    }

    static Map<String, Object> workers() {
        Map<String, Object> entry = closed(properties(WorkersFile.ENTRY_KEYS, false));
        Map<String, Object> properties = new LinkedHashMap<>();
        for (Key key : WorkersFile.KEYS) {
            Map<String, Object> hosts = ordered("description", key.description());
            hosts.putAll(oneOrMany(anyOf(SCALAR, entry)));
            properties.put(key.name(), hosts);
        }
        return file("workers", closed(properties));
    }

    static Map<String, Object> prices() {
        return file("price list", closed(properties(PriceList.TABLE.keys(), false)));
    }

    private static Map<String, Object> workloadBody() {
        Map<String, Object> properties = properties(WorkloadFile.keys(), true);
        List<Key> ofStream = MessagingKeys.all().stream()
                .filter(key -> StreamKeys.fitsInStream(key.name()))
                .toList();
        properties.put(
                StreamKeys.STREAMS,
                ordered(
                        "description",
                        MessagingKeys.STREAMS.description(),
                        "type",
                        List.of("object", "null"),
                        "additionalProperties",
                        closed(properties(ofStream, true))));
        addForks(properties, Forks.WORKLOAD);
        return closed(properties);
    }

    private static void addForks(Map<String, Object> properties, List<? extends ForkKey<?>> rows) {
        rows.forEach(
                row -> properties.putIfAbsent(row.name(), Map.of("description", row.forks() + ": " + row.meaning())));
    }

    private static Map<String, Object> properties(List<Key> keys, boolean sweepable) {
        Map<String, Object> properties = new LinkedHashMap<>();
        for (Key key : keys) {
            Map<String, Object> property = ordered("description", key.description());
            Optional.ofNullable(key.fallback()).ifPresent(fallback -> property.put("default", fallback));
            property.putAll(shape(key, sweepable));
            properties.putIfAbsent(key.name(), property);
        }
        return properties;
    }

    /** A number may have a unit, and any value may be a placeholder or a formula, so text is always allowed. */
    private static Map<String, Object> shape(Key key, boolean sweepable) {
        Map<String, Object> section = key.children().isEmpty()
                ? Map.of("type", List.of("object", "null"))
                : closed(properties(key.children(), false));
        return switch (key.type()) {
            case SECTION -> section;
            case NAMED_SECTIONS -> ordered("type", List.of("object", "null"), "additionalProperties", section);
            case SECTION_LIST -> oneOrMany(section);
            case TEXT_LIST ->
                oneOrMany(
                        key.name().equals("workloads")
                                ? anyOf(SCALAR, Map.of("$ref", "#/definitions/workload"))
                                : SCALAR);
            case PROPERTIES -> Map.of("type", List.of("string", "object", "null"));
            case CHOICE -> ordered("examples", key.choices());
            case FLAG -> scalar("boolean", sweepable);
            default -> scalar("number", sweepable);
        };
    }

    private static Map<String, Object> scalar(String type, boolean sweepable) {
        return Map.of("type", sweepable ? List.of(type, "string", "array", "null") : List.of(type, "string", "null"));
    }

    private static Map<String, Object> oneOrMany(Map<String, Object> item) {
        return anyOf(item, ordered("type", "array", "items", item));
    }

    private static Map<String, Object> anyOf(Map<String, Object> one, Map<String, Object> other) {
        return Map.of("anyOf", List.of(one, other));
    }

    private static Map<String, Object> closed(Map<String, Object> properties) {
        return ordered("type", List.of("object", "null"), "additionalProperties", false, "properties", properties);
    }

    private static Map<String, Object> file(String kind, Map<String, Object> body) {
        Map<String, Object> schema =
                ordered("$schema", "http://json-schema.org/draft-07/schema#", "title", "Brokerlab " + kind + " file");
        schema.putAll(body);
        return schema;
    }

    private static Map<String, Object> ordered(Object... keysAndValues) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            map.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return map;
    }
}
