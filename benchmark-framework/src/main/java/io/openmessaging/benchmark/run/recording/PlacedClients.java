package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.load.ConsumerSlot;
import io.openmessaging.benchmark.worker.Worker;
import java.util.List;
import java.util.stream.Stream;

/** What set-up made, as far as faults act on it. */
public record PlacedClients(List<String> createdTopics, List<Placed> consumers) {
    public static final PlacedClients NONE = new PlacedClients(List.of(), List.of());

    /**
     * A consumer, and where it is.
     *
     * @param group as the workload calls it, after its stream's name and a slash if there are streams
     * @param worker as the consumer's stream addresses it
     */
    public record Placed(String group, Worker worker, ConsumerSlot slot) {}

    public PlacedClients plus(PlacedClients other) {
        return new PlacedClients(
                Stream.concat(createdTopics.stream(), other.createdTopics.stream())
                        .toList(),
                Stream.concat(consumers.stream(), other.consumers.stream()).toList());
    }

    /** As the system knows them. */
    public List<String> subscriptions() {
        return consumers.stream()
                .map(placed -> placed.slot().subscription().name())
                .distinct()
                .toList();
    }
}
