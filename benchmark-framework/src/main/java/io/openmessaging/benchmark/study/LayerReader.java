package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.input.Sweep;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.config.value.Price;
import io.openmessaging.benchmark.config.workload.WorkloadFile;
import io.openmessaging.benchmark.spi.Key;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads one section of a study file. */
final class LayerReader {
    private static final Pattern PARAMETER = Pattern.compile("[\\p{L}_][\\p{L}\\d_]*");
    /** Keys that set a workload key. */
    private static final Map<String, String> SHORTHANDS =
            new TreeMap<>(Map.of("duration", "testDuration", "warmup", "warmupDuration", Price.KEY, Price.KEY));

    private final InputFile file;
    private final Problems problems;

    LayerReader(InputFile file, Problems problems) {
        this.file = file;
        this.problems = problems;
    }

    Layer read(Node.Mapping written, List<Key> keys) {
        checkNames(written, keys);
        List<Assignment> parameters = assignments(section(written, "parameters"), "");
        parameters.forEach(this::checkParameter);
        List<Assignment> set = new ArrayList<>(parameters);
        set.addAll(assignments(section(written, "set"), ""));
        written.find(CommandFaults.KEY).ifPresent(faults -> set.add(Assignment.of(CommandFaults.KEY, faults)));
        items(written, Objective.KEY.name())
                .forEach(bound ->
                        set.add(new Assignment(Objective.ADDED, text(Objective.KEY.name(), bound), bound.place())));
        SHORTHANDS.forEach((name, key) ->
                text(written, name).ifPresent(value -> set.add(new Assignment(key, value, written.placeOf(name)))));

        Map<String, String> labels = new LinkedHashMap<>();
        section(written, "labels").entries().forEach((name, value) -> labels.put(name, text(name, value)));
        return new Layer(
                items(written, "drivers").stream()
                        .map(name -> file.beside(text("drivers", name)))
                        .toList(),
                items(written, "workloads").stream().map(this::workload).toList(),
                parameters.stream().map(Assignment::key).collect(Collectors.toSet()),
                set,
                flat(section(written, "sweep"), "").stream()
                        .map(entry -> Sweep.of(entry.getKey(), entry.getValue()))
                        .toList(),
                namedChanges(written, "variants"),
                labels,
                text(written, "repeats")
                        .map(count -> Layer.repeats(count, written.placeOf("repeats")))
                        .orElse(null),
                text(written, "metric").map(String::strip).orElse(null),
                hooks(written),
                new Choosing(
                        names(written, "minimize"),
                        names(written, "maximize"),
                        names(written, "frontier"),
                        namedChanges(written, "cases")));
    }

    private static Map<String, List<Assignment>> namedChanges(Node.Mapping written, String key) {
        Map<String, List<Assignment>> named = new LinkedHashMap<>();
        section(written, key)
                .entries()
                .forEach((name, changes) -> named.put(name, assignments(mapping(name, changes), "")));
        return named;
    }

    private static List<Choosing.Name> names(Node.Mapping written, String key) {
        return texts(written, key).stream()
                .map(name -> new Choosing.Name(name, written.placeOf(key)))
                .toList();
    }

    /** A study has no forks whose keys must be put up with, and a key out of place would change its answer. */
    private void checkNames(Node.Mapping written, List<Key> keys) {
        KeyTable table = new KeyTable(keys);
        table.checkNames(
                written,
                problems,
                (name, value) -> problems.error(
                        value.place(),
                        Secrets.maskName(name) + " is not a known key; "
                                + (WorkloadFile.resemblesKey(name) || name.startsWith("driver.")
                                        ? "put it under set:"
                                        : "the keys here are " + String.join(", ", table.names()))));
    }

    private void checkParameter(Assignment parameter) {
        String name = parameter.key();
        if (WorkloadFile.isKey(name) || parameter.isForDriver()) {
            problems.error(parameter.place(), name + " is a key, not a name of the study's own; put it under set:");
        } else if (!PARAMETER.matcher(name).matches() || parameter.structure() != null) {
            problems.error(
                    parameter.place(),
                    name + ": a parameter has a name of letters, digits and _, and one value; lists go under sweep:");
        }
    }

    private WorkloadSource workload(Node written) {
        return written instanceof Node.Mapping inline
                ? new WorkloadSource(file, inline)
                : WorkloadSource.of(file.beside(text("workloads", written)));
    }

    private Hooks hooks(Node.Mapping written) {
        Path folder = file.path().toAbsolutePath().resolveSibling(".").normalize();
        List<Hooks.Timed> timed = new ArrayList<>();
        section(written, "at")
                .entries()
                .forEach((time, command) ->
                        timed.add(Hooks.Timed.of(time, new Hooks.Hook(text(time, command), folder), command.place())));
        return new Hooks(
                text(written, "beforeEach")
                        .map(command -> new Hooks.Hook(command, folder))
                        .orElse(null),
                timed,
                text(written, "commandTimeout")
                        .map(time -> Hooks.duration(time, written.placeOf("commandTimeout")))
                        .orElse(null),
                null,
                folder);
    }

    private static List<Assignment> assignments(Node.Mapping written, String prefix) {
        return flat(written, prefix).stream()
                .map(entry -> Assignment.of(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** A driver's keys may be nested or dotted. */
    private static List<Map.Entry<String, Node>> flat(Node.Mapping written, String prefix) {
        List<Map.Entry<String, Node>> entries = new ArrayList<>();
        written.entries().forEach((name, value) -> {
            if (value instanceof Node.Mapping inner && (prefix + name).matches("(?i)driver(\\..*)?")) {
                entries.addAll(flat(inner, prefix + name + "."));
            } else {
                entries.add(Map.entry(prefix + name, value));
            }
        });
        return entries;
    }

    private static List<Node> items(Node.Mapping written, String key) {
        Node value = written.find(key).orElse(new Node.Sequence(List.of(), written.place()));
        if (value instanceof Node.Scalar names) {
            return Arrays.stream(names.text().split(","))
                    .<Node>map(name -> new Node.Scalar(name.strip(), names.style(), names.place()))
                    .toList();
        }
        return value instanceof Node.Sequence list ? list.items() : List.of(value);
    }

    static List<String> texts(Node.Mapping written, String key) {
        return items(written, key).stream()
                .map(item -> text(key, item).strip())
                .filter(text -> !text.isEmpty())
                .toList();
    }

    static Node.Mapping section(Node.Mapping written, String key) {
        return written.find(key).map(value -> mapping(key, value)).orElse(new Node.Mapping(Map.of(), written.place()));
    }

    static Node.Mapping mapping(String key, Node value) {
        if (value instanceof Node.Mapping mapping) {
            return mapping;
        }
        if (value.plain() == null) {
            return new Node.Mapping(Map.of(), value.place());
        }
        throw new BadInputException(
                value.place() + ": " + key + ": expected indented lines of the form 'name: value' below it");
    }

    static Optional<String> text(Node.Mapping written, String key) {
        return written.find(key).map(value -> text(key, value));
    }

    private static String text(String key, Node value) {
        if (value instanceof Node.Scalar scalar) {
            return scalar.text();
        }
        throw new BadInputException(
                value.place() + ": " + key + ": expected one value; if it is one, put it in quotes");
    }
}
