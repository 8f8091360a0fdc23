package io.openmessaging.benchmark.config.workload;

import static io.openmessaging.benchmark.spi.Key.Type.DURATION;
import static io.openmessaging.benchmark.spi.Key.Type.NUMBER;
import static io.openmessaging.benchmark.spi.Key.Type.TEXT;

import io.openmessaging.benchmark.config.OperationsWorkload;
import io.openmessaging.benchmark.config.Warmup;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.operation.OperationType;
import io.openmessaging.benchmark.text.Spelling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The keys and rules of a workload of operations. Each installed {@link OperationType} adds its own. */
final class OperationKeys implements WorkloadKind {
    private static final String OPERATION = OperationsWorkload.OPERATION;
    private static final int MOST_LANES = 4096;
    private static final long MOST = 1_000_000_000_000L;

    private static final List<Key> COMMON = List.of(
            Key.of("name", TEXT, "The label in logs and results. Default: the file's name."),
            Key.of(OPERATION, TEXT, "What to do, such as `tier-fetch`. It makes the file an operations workload."),
            Key.of("stallTimeout", DURATION, "How long a run may complete no operation before it fails.")
                    .orElse("5m"));
    private static final List<Key> TIMED = List.of(
            Key.integer("iterations", "Measure this many operations, shared over the workers, then end.")
                    .between(1, MOST),
            Key.of("testDuration", DURATION, "The measured time, in place of `iterations`."),
            Key.of(
                            Warmup.KEY,
                            TEXT,
                            "Unmeasured load, after the operation's own warm-up: a duration, or `auto` for until it is steady.")
                    .orElse(Warmup.AUTO),
            Key.integer("concurrency", "The most operations under way at once on each worker.")
                    .between(1, MOST_LANES)
                    .orElse(1),
            Key.of("rate", NUMBER, "Operations a second over all workers. Default: each starts when the last ends."));
    /** The keys that do not depend on what is installed. */
    static final List<Key> OWN = Stream.concat(COMMON.stream(), TIMED.stream()).toList();

    @Override
    public boolean describes(Node.Mapping written) {
        return written.entries().keySet().stream()
                .anyMatch(key -> Spelling.nearMiss(key, List.of(OPERATION)).isPresent());
    }

    /** The keys of all operations together. */
    @Override
    public KeyTable table() {
        return KeyTable.union(
                OWN,
                OperationsWorkload.TYPES.stream()
                        .flatMap(type -> type.keys().stream())
                        .toList());
    }

    @Override
    public List<String> rivalsOf(String key) {
        return switch (key) {
            case "iterations" -> List.of("testDuration");
            case "testDuration" -> List.of("iterations");
            default -> List.of();
        };
    }

    @Override
    public Optional<Workload> resolve(Node.Mapping written, PayloadFiles payloads, Problems problems) {
        return typeOf(written, problems).flatMap(type -> {
            List<Key> keys = new ArrayList<>(type.timed() ? OWN : COMMON);
            keys.removeIf(
                    common -> new KeyTable(type.keys()).find(common.name()).isPresent());
            keys.addAll(type.keys());
            WorkloadDraft draft = new WorkloadDraft(new KeyTable(keys), written, problems);
            draft.put(OPERATION, type.name());
            check(draft, type);
            return draft.isValid() ? Optional.of(Workload.of(draft.finish(), List.of())) : Optional.empty();
        });
    }

    private Optional<OperationType> typeOf(Node.Mapping written, Problems problems) {
        if (!written.has(OPERATION)) {
            String typed = written.entries().keySet().stream()
                    .filter(key -> Spelling.nearMiss(key, List.of(OPERATION)).isPresent())
                    .findFirst()
                    .orElseThrow();
            problems.error(written.placeOf(typed), typed + " is not a known key; did you mean " + OPERATION + "?");
            return Optional.empty();
        }
        Key choice = Key.choice(
                OPERATION,
                "",
                OperationsWorkload.TYPES.stream().map(OperationType::name).toArray(String[]::new));
        Node.Mapping alone = new Node.Mapping(Map.of(), written.place())
                .with(OPERATION, written.find(OPERATION).orElseThrow());
        return new KeyTable(List.of(choice))
                .read(alone, problems)
                .text(OPERATION)
                .flatMap(OperationsWorkload::typeNamed);
    }

    private static void check(WorkloadDraft draft, OperationType type) {
        Settings values = draft.values();
        if (type.timed()) {
            checkSchedule(draft);
        }
        values.duration("stallTimeout")
                .filter(limit -> limit.toMillis() <= 0)
                .ifPresent(limit -> draft.error("stallTimeout", "stallTimeout must be above 0"));
        if (draft.isValid()) {
            for (Problem problem : type.validate(values)) {
                BiConsumer<String, String> report = problem.fatal() ? draft::error : draft::warning;
                report.accept(problem.key(), problem.key() + ": " + problem.message());
            }
        }
    }

    private static void checkSchedule(WorkloadDraft draft) {
        Settings values = draft.values();
        if (draft.isWritten("iterations") == draft.isWritten("testDuration")) {
            draft.error(
                    draft.isWritten("iterations") ? "iterations" : OPERATION,
                    "give either iterations or testDuration, to say when the run ends");
        }
        values.duration("testDuration").ifPresent(duration -> draft.requireOnGrid("testDuration", duration));
        draft.resolveWarmup();
        if (values.duration("testDuration").filter(Duration::isZero).isPresent()) {
            draft.error("testDuration", "testDuration is 0, so nothing would be measured; write a time such as 1m");
        }
        if (values.number("rate").filter(rate -> rate < 0.001 || rate > 1e7).isPresent()) {
            draft.error(
                    "rate",
                    "rate: " + draft.writtenText("rate")
                            + " is out of range; write a value from 0.001 to 10000000, or leave it out for a closed loop");
        }
    }
}
