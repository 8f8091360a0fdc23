package io.openmessaging.benchmark.config.workload;

import static io.openmessaging.benchmark.config.OperationsWorkload.OPERATION;
import static io.openmessaging.benchmark.config.OperationsWorkload.RATE;
import static io.openmessaging.benchmark.config.OperationsWorkload.STALL_TIMEOUT;
import static io.openmessaging.benchmark.config.OperationsWorkload.TEST_DURATION;

import io.openmessaging.benchmark.config.OperationsWorkload;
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

/** The keys and rules of a workload of operations. Each installed {@link OperationType} adds its own. */
final class OperationKeys {

    /** The keys of all operations together. */
    static final KeyTable ALL = KeyTable.union(
            OperationsWorkload.KEYS,
            OperationsWorkload.TYPES.stream()
                    .flatMap(type -> type.keys().stream())
                    .toList());

    private OperationKeys() {}

    static boolean describes(Node.Mapping written) {
        return operationKey(written).isPresent();
    }

    /** As it was typed, which may be a near miss. */
    private static Optional<String> operationKey(Node.Mapping written) {
        return written.entries().keySet().stream()
                .filter(key -> Spelling.nearMiss(key, List.of(OPERATION)).isPresent())
                .findFirst();
    }

    /** Applies defaults and rules. Empty after reporting an error. */
    static Optional<Workload> resolve(Node.Mapping written, Problems problems) {
        return typeOf(written, problems).flatMap(type -> {
            List<Key> keys = new ArrayList<>(type.timed() ? OperationsWorkload.KEYS : OperationsWorkload.UNTIMED_KEYS);
            keys.removeIf(
                    common -> new KeyTable(type.keys()).find(common.name()).isPresent());
            keys.addAll(type.keys());
            WorkloadDraft draft = new WorkloadDraft(new KeyTable(keys), written, problems);
            draft.put(OPERATION, type.name());
            check(draft, type);
            return draft.isValid() ? Optional.of(Workload.of(draft.finish(), List.of())) : Optional.empty();
        });
    }

    private static Optional<OperationType> typeOf(Node.Mapping written, Problems problems) {
        if (!written.has(OPERATION)) {
            String typed = operationKey(written).orElseThrow();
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
        draft.refuse(values.get(STALL_TIMEOUT).toMillis() <= 0, "stallTimeout", "stallTimeout must be above 0");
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
        values.find(TEST_DURATION).ifPresent(duration -> draft.requireOnGrid("testDuration", duration));
        draft.resolveWarmup();
        if (values.find(TEST_DURATION).filter(Duration::isZero).isPresent()) {
            draft.error("testDuration", "testDuration is 0, so nothing would be measured; write a time such as 1m");
        }
        if (values.find(RATE).filter(rate -> rate < 0.001 || rate > 1e7).isPresent()) {
            draft.error(
                    "rate",
                    "rate: " + draft.writtenText("rate")
                            + " is out of range; write a value from 0.001 to 10000000, or leave it out for a closed loop");
        }
    }
}
