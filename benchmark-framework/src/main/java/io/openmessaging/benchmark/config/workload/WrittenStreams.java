package io.openmessaging.benchmark.config.workload;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.StreamKeys;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.text.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Finds and changes the streams of a workload as it was written. */
final class WrittenStreams {
    private static final String STREAMS = StreamKeys.STREAMS;

    private WrittenStreams() {}

    /** Those that have keys; {@link StreamRules} reports the others. */
    static Map<String, Node.Mapping> in(Node.Mapping workload) {
        Map<String, Node.Mapping> streams = new LinkedHashMap<>();
        if (workload.find(STREAMS).orElse(null) instanceof Node.Mapping all) {
            all.entries().forEach((name, value) -> {
                if (value instanceof Node.Mapping keys) {
                    streams.put(name, keys);
                }
            });
        }
        return streams;
    }

    /** The workload's own keys and each stream's, by what stands before them in {@code --set}. */
    static Map<String, Node.Mapping> byPrefix(Node.Mapping workload) {
        Map<String, Node.Mapping> parts = new LinkedHashMap<>(Map.of("", workload));
        in(workload).forEach((name, keys) -> parts.put(STREAMS + "." + name + ".", keys));
        return parts;
    }

    /** A key of traffic that names no stream is set in all of them. An empty value for a whole stream leaves it out. */
    static Node.Mapping apply(
            Assignment override, Node.Mapping workload, BiFunction<Assignment, Node.Mapping, Node.Mapping> set) {
        Optional<String> named = override.stream();
        if (named.isEmpty()
                && Stream.of(STREAMS, StreamKeys.DRIVER).anyMatch(override.key()::equalsIgnoreCase)
                && override.place().isFlag()) {
            throw oneKeyAtATime(override);
        }
        Node.Mapping changed = workload;
        if (named.isEmpty()) {
            // A list or a formula at the top of the file is a default, as a plain value there is.
            boolean inEach = !override.place().equals(workload.placeOf(override.key()))
                    && StreamKeys.isTraffic(override.key().split("\\.", 2)[0]);
            for (Map.Entry<String, Node.Mapping> stream : in(workload).entrySet()) {
                changed = inEach
                        ? with(
                                changed,
                                stream.getKey(),
                                set.apply(override, inheriting(stream.getValue(), workload, override)))
                        : changed;
            }
            return inEach && !in(workload).isEmpty() && override.key().contains(".")
                    ? changed
                    : set.apply(override, changed);
        }
        String name = spelling(override, in(workload).keySet());
        Assignment own = override.withinStream();
        if (own.key().isEmpty() && own.node().plain() == null) {
            return workload.with(STREAMS, all(workload).without(name));
        }
        if (own.key().isEmpty() || own.key().equalsIgnoreCase(StreamKeys.DRIVER)) {
            throw oneKeyAtATime(override);
        }
        return with(
                workload,
                name,
                set.apply(own, inheriting(Objects.requireNonNull(in(workload).get(name)), workload, own)));
    }

    /** So that a change inside a section that the stream has from the top keeps the rest of that section. */
    private static Node.Mapping inheriting(Node.Mapping stream, Node.Mapping workload, Assignment override) {
        String section = override.key().split("\\.", 2)[0];
        return stream.has(section) || !StreamKeys.isTraffic(section)
                ? stream
                : workload.find(section)
                        .map(value -> stream.with(section, value))
                        .orElse(stream);
    }

    /** The name of the stream that an override is for, as the workload has it. */
    static String spelling(Assignment override, Set<String> names) {
        String name = override.stream().orElseThrow();
        return names.stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new BadInputException(override.place() + ": the workload has no stream " + name
                        + "; "
                        + Spelling.nearMiss(name, names)
                                .map(meant -> "did you mean " + meant + "?")
                                .orElse(names.isEmpty() ? "it has no streams" : "it has " + String.join(", ", names))));
    }

    /** The driver's keys are resolved with its file. */
    static Node.Mapping withoutDrivers(Node.Mapping workload) {
        Node.Mapping rest = workload.without(StreamKeys.DRIVER);
        for (Map.Entry<String, Node.Mapping> stream : in(workload).entrySet()) {
            rest = with(rest, stream.getKey(), stream.getValue().without(StreamKeys.DRIVER));
        }
        return rest;
    }

    /** What the {@code driver} sections say, as if each value had been given to {@code --set}. */
    static List<Assignment> driverOverrides(Node.Mapping workload) {
        List<Assignment> overrides = new ArrayList<>();
        byPrefix(workload)
                .forEach((prefix, keys) -> keys.find(StreamKeys.DRIVER).ifPresent(section -> {
                    if (!(section instanceof Node.Mapping)) {
                        throw new BadInputException(
                                section.place() + ": " + prefix
                                        + "driver: expected keys of the driver file below it, such as producerConfig: {acks: all}");
                    }
                    flatten(prefix + StreamKeys.DRIVER, section, overrides);
                }));
        return overrides;
    }

    private static void flatten(String path, Node value, List<Assignment> overrides) {
        if (value instanceof Node.Mapping section) {
            section.entries().forEach((key, inner) -> flatten(path + "." + key, inner, overrides));
        } else if (path.endsWith("Config")) {
            try {
                Node.PropertyBlock.of(value)
                        .lines()
                        .forEach(line ->
                                overrides.add(new Assignment(path + "." + line.name(), line.value(), line.place())));
            } catch (IllegalArgumentException e) {
                throw new BadInputException(String.valueOf(e.getMessage()));
            }
            if (value instanceof Node.Sequence
                    || (value instanceof Node.Scalar text && text.style() == Node.Style.JOINED)) {
                throw new BadInputException(
                        value.place() + ": " + path + ": write each property as name: value, on a line of its own");
            }
        } else {
            overrides.add(Assignment.of(path, value));
        }
    }

    private static BadInputException oneKeyAtATime(Assignment override) {
        return new BadInputException(
                override.place()
                        + ": set one key at a time, such as streams.orders.producerRate or streams.orders.driver.producerConfig.acks");
    }

    private static Node.Mapping with(Node.Mapping workload, String name, Node.Mapping stream) {
        return workload.with(STREAMS, all(workload).with(name, stream));
    }

    private static Node.Mapping all(Node.Mapping workload) {
        return (Node.Mapping) workload.find(STREAMS).orElseThrow();
    }
}
