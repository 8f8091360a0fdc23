package io.openmessaging.benchmark.config.workload;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.MessagingKeys;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.config.fork.Forks;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Placeholders;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.input.Sweep;
import io.openmessaging.benchmark.config.input.YamlFile;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.storage.DescribesStorage;
import io.openmessaging.benchmark.text.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A workload file as written. It resolves once for each set of overrides. */
public final class WorkloadFile {
    /** Each key, and those that say the same thing in another way, and so give way when a flag sets it. */
    private static final Map<String, List<String>> RIVALS = Map.of(
            "testDuration",
            List.of("testDurationMinutes", "iterations"),
            "testDurationMinutes",
            List.of("testDuration"),
            "iterations",
            List.of("testDuration"),
            "warmupDuration",
            List.of("warmupDurationMinutes"),
            "warmupDurationMinutes",
            List.of("warmupDuration"),
            "consumerBacklogSize",
            List.of("consumerBacklogSizeGB"),
            "consumerBacklogSizeGB",
            List.of("consumerBacklogSize"),
            "payloadFile",
            List.of("useRandomizedPayloads", "payloadLines", "payloadFormat"),
            "payloadLines",
            List.of("payloadFile", "payloadFormat", "messageSize", "messageSizeDistribution", "randomBytesRatio"),
            "payloadFormat",
            List.of("payloadFile", "payloadLines", "randomBytesRatio"));

    private static final KeyTable MESSAGING = new KeyTable(MessagingKeys.all());

    private static final KeyTable ANY_KIND = KeyTable.union(MessagingKeys.all(), OperationKeys.ALL.keys());

    private final String stem;
    private final Node.Mapping written;
    private final PayloadFiles payloads;

    private WorkloadFile(String stem, Node.Mapping written, PayloadFiles payloads) {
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
                Placeholders.fill(written, WorkloadFile::isUnread, path -> false),
                new PayloadFiles(file.foldersForReferences()));
    }

    /** A placeholder under a key that nothing reads needs no value. */
    private static boolean isUnread(String path) {
        return !path.contains(".") && (path.equals("nameFormat") || !resemblesKey(path));
    }

    /** A workload written inside a study file. */
    public static WorkloadFile inline(String name, Node.Mapping written, InputFile study) {
        return new WorkloadFile(name, written, new PayloadFiles(study.foldersForReferences()));
    }

    /** The least that any run asks, for checking a driver when no workload is named. */
    public static WorkloadFile minimal() {
        String text = "{subscriptionsPerTopic: 1, messageSize: 100, messageCount: 1}";
        return new WorkloadFile("minimal", YamlFile.parse(text, "the built-in workload"), new PayloadFiles(List.of()));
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
                || Spelling.nearMiss(name, ANY_KIND.names()).isPresent();
    }

    /** Whether setting the later key sets the earlier one aside. */
    public static boolean replaces(String later, String earlier) {
        return later.equalsIgnoreCase(earlier) || rivalsOf(later, ANY_KIND).anyMatch(earlier::equalsIgnoreCase);
    }

    /** The lists that stand where one value belongs. */
    public List<Sweep> lists() {
        List<Sweep> sweeps = new ArrayList<>();
        written.entries()
                .forEach((name, value) -> ANY_KIND.find(name)
                        .filter(key -> value instanceof Node.Sequence && !takesStructure(key))
                        .ifPresent(key -> sweeps.add(Sweep.of(key.name(), value))));
        return sweeps;
    }

    /** The keys whose values a study must work out. */
    public List<Assignment> formulas() {
        List<String> swept = lists().stream().map(Sweep::key).toList();
        return written.entries().entrySet().stream()
                .filter(entry -> isKey(entry.getKey()) && swept.stream().noneMatch(entry.getKey()::equalsIgnoreCase))
                .map(entry -> Assignment.of(entry.getKey(), entry.getValue()))
                .filter(own -> !own.equals(own.withFormulas(formula -> "")))
                .toList();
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
        Node.Mapping keys = with(overrides);
        int earlierErrors = problems.errorCount();
        keys = Forks.workload(keys, problems);
        if (!keys.has("name")) {
            keys = keys.with("name", Node.Scalar.of(stem, keys.place()));
        }
        Optional<Workload> resolved = OperationKeys.describes(keys)
                ? OperationKeys.resolve(keys, problems)
                : new MessagingRules(new WorkloadDraft(MESSAGING, keys, problems), payloads).resolve();
        return resolved.filter(workload -> problems.errorCount() == earlierErrors);
    }

    /** Reports what is wrong only with this driver, at the key that asks for it. */
    public void checkWith(Settings driver, Workload workload, List<Assignment> overrides, Problems problems) {
        DriverNeeds.unmet(workload, driver)
                .forEach(need -> problems.error(with(overrides).placeOf(need.key()), need.message()));
        if (!workload.payloads().isEmpty() && Drivers.instantiate(driver) instanceof DescribesStorage described) {
            RepeatedPayloads.refusal(workload, described.storage(driver))
                    .ifPresent(refusal -> problems.error(
                            with(overrides)
                                    .placeOf(RepeatedPayloads.source(workload).name()),
                            refusal));
        }
    }

    private Node.Mapping with(List<Assignment> overrides) {
        Node.Mapping keys = written;
        for (Assignment override : overrides) {
            if (!override.isForDriver()) {
                keys = apply(override, keys);
            }
        }
        return keys;
    }

    private static Node.Mapping apply(Assignment override, Node.Mapping keys) {
        Node.Mapping changed = keys.with(override.key(), valueOf(override));
        KeyTable table = OperationKeys.describes(changed) ? OperationKeys.ALL : MESSAGING;
        for (String rival : rivalsOf(override.key(), table).toList()) {
            changed = changed.without(rival);
        }
        return changed;
    }

    private static Stream<String> rivalsOf(String name, KeyTable table) {
        return table.find(name).stream()
                .flatMap(key -> RIVALS.getOrDefault(key.name(), List.of()).stream())
                .filter(rival -> table.find(rival).isPresent());
    }
}
