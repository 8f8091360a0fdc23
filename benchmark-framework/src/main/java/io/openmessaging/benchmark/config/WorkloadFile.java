package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.spi.Key;
import java.util.List;
import java.util.Optional;

/** A workload file as written. It resolves once for each set of overrides. */
public final class WorkloadFile {
    /** The first kind that describes a file reads it. */
    private static final List<WorkloadKind> KINDS = List.of(new MessagingKeys());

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
        if (written.has("driverClass")) {
            throw new BadInputException(written.placeOf("driverClass") + ": this is a driver file, given as a workload;"
                    + " list driver files after --drivers, joined by commas with no spaces");
        }
        return new WorkloadFile(file.stem(), written, new PayloadFiles(file.foldersForReferences()));
    }

    /** The least that any run asks, for checking a driver when no workload is named. */
    public static WorkloadFile minimal() {
        String text = "{subscriptionsPerTopic: 1, messageSize: 100, messageCount: 1}";
        return new WorkloadFile("minimal", YamlFile.parse(text, "the built-in workload"), new PayloadFiles(List.of()));
    }

    /** The keys of every kind of workload. */
    public static List<Key> keys() {
        return KINDS.stream().flatMap(kind -> kind.table().keys().stream()).toList();
    }

    /** Later overrides win, and those for drivers are passed over. Empty after reporting an error. */
    public Optional<Workload> resolve(List<Assignment> overrides, Problems problems) {
        Node.Mapping keys = written;
        for (Assignment override : overrides) {
            if (!override.isForDriver()) {
                keys = apply(override, keys);
            }
        }
        if (!keys.has("name")) {
            keys = keys.with("name", Node.Scalar.of(stem, keys.place()));
        }
        return kindOf(keys).resolve(keys, payloads, problems);
    }

    private static Node.Mapping apply(Assignment override, Node.Mapping keys) {
        Node.Mapping changed = keys.with(override.key(), Node.Scalar.of(override.value(), override.place()));
        WorkloadKind kind = kindOf(changed);
        for (String rival : kind.table()
                .find(override.key())
                .map(key -> kind.rivalsOf(key.name()))
                .orElse(List.of())) {
            changed = changed.without(rival);
        }
        return changed;
    }

    private static WorkloadKind kindOf(Node.Mapping keys) {
        return KINDS.stream().filter(kind -> kind.describes(keys)).findFirst().orElseThrow();
    }
}
