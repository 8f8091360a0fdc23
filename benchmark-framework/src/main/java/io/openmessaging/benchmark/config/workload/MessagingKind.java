package io.openmessaging.benchmark.config.workload;

import io.openmessaging.benchmark.config.MessagingKeys;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Problems;
import java.util.List;
import java.util.Optional;

/** A workload of producers and consumers: any that is of no other kind. */
final class MessagingKind implements WorkloadKind {
    private static final KeyTable TABLE = new KeyTable(MessagingKeys.all());

    private static final List<List<String>> RIVALS = List.of(
            List.of("testDuration", "testDurationMinutes"),
            List.of("warmupDuration", "warmupDurationMinutes"),
            List.of("consumerBacklogSize", "consumerBacklogSizeGB"));

    @Override
    public boolean describes(Node.Mapping written) {
        return true;
    }

    @Override
    public KeyTable table() {
        return TABLE;
    }

    @Override
    public List<String> rivalsOf(String key) {
        if (key.equals("payloadFile")) {
            return List.of("useRandomizedPayloads");
        }
        return RIVALS.stream()
                .filter(pair -> pair.contains(key))
                .flatMap(List::stream)
                .filter(other -> !other.equals(key))
                .toList();
    }

    @Override
    public Optional<Workload> resolve(Node.Mapping written, PayloadFiles payloads, Problems problems) {
        return new MessagingRules(new WorkloadDraft(TABLE, written, problems), payloads).resolve();
    }
}
