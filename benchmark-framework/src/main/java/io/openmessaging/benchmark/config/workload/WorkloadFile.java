package io.openmessaging.benchmark.config.workload;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.MessagingKeys;
import io.openmessaging.benchmark.config.StreamKeys;
import io.openmessaging.benchmark.config.StreamOverrides;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.config.fork.Forks;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Place;
import io.openmessaging.benchmark.config.input.Placeholders;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.input.Sweep;
import io.openmessaging.benchmark.config.input.YamlFile;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.storage.DescribesStorage;
import io.openmessaging.benchmark.text.Spelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A workload file as written. It resolves once for each set of overrides. */
public final class WorkloadFile {
    /** Each key, and those that say the same thing in another way, and so give way when a flag sets it. */
    private static final Map<String, List<String>> RIVALS = Map.ofEntries(
            Map.entry("subscriptionsPerTopic", List.of("groups")),
            Map.entry("testDuration", List.of("testDurationMinutes", "iterations")),
            Map.entry("testDurationMinutes", List.of("testDuration")),
            Map.entry("iterations", List.of("testDuration")),
            Map.entry("warmupDuration", List.of("warmupDurationMinutes")),
            Map.entry("warmupDurationMinutes", List.of("warmupDuration")),
            Map.entry("consumerBacklogSize", List.of("consumerBacklogSizeGB")),
            Map.entry("consumerBacklogSizeGB", List.of("consumerBacklogSize")),
            Map.entry("payloadFile", List.of("useRandomizedPayloads", "payloadLines", "payloadFormat")),
            Map.entry(
                    "payloadLines",
                    List.of(
                            "payloadFile",
                            "payloadFormat",
                            "messageSize",
                            "messageSizeDistribution",
                            "randomBytesRatio")),
            Map.entry("payloadFormat", List.of("payloadFile", "payloadLines", "randomBytesRatio")),
            Map.entry("groups", List.of("subscriptionsPerTopic", "consumerPerSubscription")));

    private static final KeyTable MESSAGING = new KeyTable(MessagingKeys.all());

    private static final KeyTable ANY_KIND = KeyTable.union(MessagingKeys.all(), OperationKeys.ALL.keys());

    private final String stem;
    private final Node.Mapping written;
    private final PayloadFiles payloads;

    /** It is a part of a study file, which may run commands. */
    private final boolean inline;

    private WorkloadFile(String stem, Node.Mapping written, PayloadFiles payloads, boolean inline) {
        this.inline = inline;
        this.stem = stem;
        this.written = written;
        this.payloads = payloads;
    }

    /** Throws a {@link BadInputException} when the file is not a workload in YAML. */
    public static WorkloadFile read(InputFile file) {
        Node.Mapping written = YamlFile.read(file.path(), file.name());
        if (written.has("workloads") || written.has("parts")) {
            throw new BadInputException(file.name() + ": this is a study; run it with bin/benchmark study FILE");
        }
        if (written.has("driverClass")) {
            throw new BadInputException(written.placeOf("driverClass") + ": this is a driver file, given as a workload;"
                    + " list driver files after --drivers, joined by commas with no spaces");
        }
        return new WorkloadFile(
                file.stem(),
                Placeholders.fill(
                        written,
                        WorkloadFile::isUnread,
                        path -> new Assignment(path, "", written.place()).isForDriver()),
                new PayloadFiles(file.foldersForReferences()),
                false);
    }

    /** A placeholder under a key that nothing reads needs no value. */
    private static boolean isUnread(String path) {
        return !path.contains(".") && (path.equals("nameFormat") || !resemblesKey(path));
    }

    /** A workload written inside a study file. */
    public static WorkloadFile inline(String name, Node.Mapping written, InputFile study) {
        return new WorkloadFile(name, written, new PayloadFiles(study.foldersForReferences()), true);
    }

    /** The least that any run asks, for checking a driver when no workload is named. */
    public static WorkloadFile minimal() {
        String text = "{subscriptionsPerTopic: 1, messageSize: 100, messageCount: 1}";
        return new WorkloadFile(
                "minimal", YamlFile.parse(text, "the built-in workload"), new PayloadFiles(List.of()), false);
    }

    /** The keys of every kind of workload, each name once. */
    public static List<Key> keys() {
        return ANY_KIND.keys();
    }

    public static boolean isKey(String name) {
        return ANY_KIND.find(name).isPresent();
    }

    /** A key of ours or a fork's, or a near miss of one of ours. */
    public static boolean resemblesKey(String name) {
        return Forks.isWorkloadKey(name)
                || sectionOf(name).isPresent()
                || Spelling.nearMiss(name, ANY_KIND.names()).isPresent();
    }

    /** The key that a dotted path leads into, such as {@code streams} or {@code groups}. */
    private static Optional<Key> sectionOf(String path) {
        String[] parts = path.split("\\.", 2);
        return ANY_KIND.find(parts[0])
                .filter(key -> parts.length > 1
                        && !key.equals(MessagingKeys.DRIVER)
                        && (key.type() == Key.Type.SECTION || key.type() == Key.Type.NAMED_SECTIONS));
    }

    /** Whether setting the later key sets the earlier one aside. */
    public static boolean replaces(String later, String earlier) {
        return (later.equalsIgnoreCase(earlier) && !later.equals(Objective.ADDED))
                || rivalsOf(later, ANY_KIND).anyMatch(earlier::equalsIgnoreCase);
    }

    /** The lists that stand where one value belongs. */
    public List<Sweep> lists() {
        List<Sweep> sweeps = new ArrayList<>();
        WrittenStreams.byPrefix(written)
                .forEach((prefix, keys) -> keys.entries()
                        .forEach((name, value) -> ANY_KIND.find(name)
                                .filter(key -> value instanceof Node.Sequence && !takesStructure(key))
                                .ifPresent(key -> sweeps.add(Sweep.of(prefix + key.name(), value)))));
        return sweeps;
    }

    /** The keys whose values a study must work out. */
    public List<Assignment> formulas() {
        List<String> swept = lists().stream().map(Sweep::key).toList();
        Stream<Assignment> ofTraffic =
                WrittenStreams.byPrefix(WrittenStreams.withoutDrivers(written)).entrySet().stream()
                        .flatMap(part -> part.getValue().without(StreamKeys.STREAMS).entries().entrySet().stream()
                                .filter(entry -> isKey(entry.getKey()))
                                .map(entry -> Assignment.of(part.getKey() + entry.getKey(), entry.getValue())));
        return Stream.concat(ofTraffic, driverOverrides().stream())
                .filter(own -> swept.stream().noneMatch(own.key()::equalsIgnoreCase))
                .filter(own -> !own.equals(own.withFormulas(formula -> "")))
                .toList();
    }

    /** What the workload and its streams change in the driver file. */
    public List<Assignment> driverOverrides() {
        return WrittenStreams.driverOverrides(written);
    }

    private static boolean takesStructure(Key key) {
        return switch (key.type()) {
            case TEXT_LIST, SECTION, SECTION_LIST, NAMED_SECTIONS, PROPERTIES -> true;
            default -> false;
        };
    }

    /** On the command line, a list or a map is written as one line of YAML. */
    private static Node valueOf(Assignment override) {
        boolean flow = override.value().matches("(?s)[\\[{].*")
                && ANY_KIND.find(override.key())
                        .filter(WorkloadFile::takesStructure)
                        .isPresent();
        return flow
                ? YamlFile.parse("value: " + override.value(), override.place().toString())
                        .find("value")
                        .orElseThrow()
                : override.node();
    }

    /** Later overrides win, and those for drivers are passed over. Empty after reporting an error. */
    public Optional<Workload> resolve(List<Assignment> overrides, Problems problems) {
        Node.Mapping keys = WrittenStreams.withoutDrivers(with(overrides));
        int earlierErrors = problems.errorCount();
        keys = Forks.workload(keys, problems);
        if (!keys.has("name")) {
            keys = keys.with("name", Node.Scalar.of(stem, keys.place()));
        }
        Function<Node.Mapping, Optional<Workload>> rules =
                some -> new MessagingRules(new WorkloadDraft(MESSAGING, some, problems), payloads).resolve();
        Optional<Workload> resolved = OperationKeys.describes(keys)
                ? OperationKeys.resolve(keys, problems)
                : keys.has(StreamKeys.STREAMS) ? new StreamRules(keys, rules, problems).resolve() : rules.apply(keys);
        if (resolved.isPresent()) {
            ObjectiveRules.check(resolved.get(), keys, problems);
            new FaultRules(resolved.get(), keys, problems)
                    .check(inline || faultsFromOutside(overrides).isPresent());
            StreamRules.checkSchedule(resolved.get(), keys, problems);
        }
        return resolved.filter(workload -> problems.errorCount() == earlierErrors);
    }

    /**
     * The override that replaces this workload's faults, if a study file or a flag gave it. The file's own faults come
     * back as an override too when they hold a formula, but at their place in this file.
     */
    public Optional<Assignment> faultsFromOutside(List<Assignment> overrides) {
        return overrides.stream()
                .filter(override -> override.key().equalsIgnoreCase(MessagingKeys.FAULTS.name()))
                .reduce((earlier, later) -> later)
                .filter(override ->
                        !override.place().source().equals(written.place().source()));
    }

    /** Reports what is wrong only with this driver, at the key that asks for it. */
    public void checkWith(
            Settings driver, boolean embedded, Workload workload, List<Assignment> overrides, Problems problems) {
        Node.Mapping keys = with(overrides);
        new FaultRules(workload, keys, problems).checkWith(driver, embedded);
        if (workload.streams().isEmpty()) {
            checkWith(driver, workload, keys::placeOf, problems);
        }
        workload.streams()
                .forEach((name, stream) -> problems.inStream(name, () -> {
                    checkWith(
                            StreamOverrides.fileOf(driver, name),
                            stream,
                            key -> keys.placeOf(StreamKeys.STREAMS + "." + name + "." + key),
                            problems);
                    return stream;
                }));
    }

    private static void checkWith(
            Settings driver, Workload workload, Function<String, Place> places, Problems problems) {
        DriverNeeds.unmet(workload, driver).forEach(need -> problems.error(places.apply(need.key()), need.message()));
        if (!workload.payloads().isEmpty() && Drivers.instantiate(driver) instanceof DescribesStorage described) {
            RepeatedPayloads.refusal(workload, described.storage(driver))
                    .ifPresent(refusal -> problems.error(
                            places.apply(RepeatedPayloads.source(workload).name()), refusal));
        }
    }

    private Node.Mapping with(List<Assignment> overrides) {
        Node.Mapping keys = written;
        // What names a stream wins over what is for all of them.
        for (Assignment override : overrides.stream()
                .sorted(Comparator.comparing(one -> one.stream().isPresent()))
                .toList()) {
            if (!override.isForDriver()) {
                keys = WrittenStreams.apply(override, keys, WorkloadFile::apply);
            } else if (override.stream().isPresent()) {
                WrittenStreams.spelling(override, WrittenStreams.in(written).keySet());
            }
        }
        return keys;
    }

    private static Node.Mapping apply(Assignment override, Node.Mapping keys) {
        if (override.key().equals(Objective.ADDED)) {
            return ObjectiveRules.adding(override, keys);
        }
        Optional<Key> section = sectionOf(override.key());
        if (section.isPresent()) {
            return applyInside(section.get(), override, keys);
        }
        Node.Mapping changed = keys.with(override.key(), valueOf(override));
        KeyTable table = OperationKeys.describes(changed) ? OperationKeys.ALL : MESSAGING;
        for (String rival : rivalsOf(override.key(), table).toList()) {
            // To remove one source of payloads is not to choose it over another.
            if (changed.has(override.key())
                    || Stream.of(override.key(), rival)
                            .noneMatch(key ->
                                    key.equalsIgnoreCase("payloadLines") || key.equalsIgnoreCase("payloadFormat"))) {
                changed = changed.without(rival);
            }
        }
        return changed;
    }

    /** Sets {@code headers.NAME}, or {@code groups.NAME.KEY} for a group that is there. */
    private static Node.Mapping applyInside(Key section, Assignment override, Node.Mapping keys) {
        String[] path = override.key().split("\\.", section.type() == Key.Type.SECTION ? 2 : 3);
        Node.Mapping entries = mappingOf(keys, path[0], override.place());
        if (path.length == 2) {
            return keys.with(path[0], entries.with(path[1], override.node()));
        }
        if (entries.entries().keySet().stream().noneMatch(path[1]::equalsIgnoreCase)) {
            throw new BadInputException(override.place() + ": " + section.name() + " has no " + path[1]
                    + (entries.entries().isEmpty()
                            ? "; with streams, name one that has it, as in streams.NAME." + override.key()
                            : ", only " + String.join(", ", entries.entries().keySet())));
        }
        return keys.with(
                path[0],
                entries.with(
                        path[1], mappingOf(entries, path[1], override.place()).with(path[2], override.node())));
    }

    private static Node.Mapping mappingOf(Node.Mapping keys, String key, Place place) {
        return keys.find(key).orElse(null) instanceof Node.Mapping mapping
                ? mapping
                : new Node.Mapping(Map.of(), place);
    }

    private static Stream<String> rivalsOf(String name, KeyTable table) {
        return table.find(name).stream()
                .flatMap(key -> RIVALS.getOrDefault(key.name(), List.of()).stream())
                .filter(rival -> table.find(rival).isPresent());
    }
}
