package io.openmessaging.benchmark.run.fault;

import io.openmessaging.benchmark.config.workload.GroupNames;
import io.openmessaging.benchmark.load.ConsumerSlot;
import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.run.recording.PlacedClients;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.worker.Command;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The consumers that a fault acts on, over all workers and streams. */
record ChosenMembers(List<PlacedClients.Placed> all, Fleet fleet) {
    ChosenMembers(Fault fault, PlacedClients clients, Fleet fleet) {
        this(
                clients.consumers().stream()
                        .filter(placed -> GroupNames.isChosen(placed.group(), fault))
                        .toList(),
                fleet);
    }

    /** The first member of each subscription, then the second, and so on, as a deploy replaces one instance after another. */
    List<ChosenMembers> inTurns() {
        return all.stream()
                .collect(Collectors.groupingBy(
                        placed -> Objects.requireNonNull(placed.slot().seat()).index(),
                        TreeMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(turn -> new ChosenMembers(turn, fleet))
                .toList();
    }

    /** Sends each worker a command for its own, all at once. */
    <R> List<R> tell(String doing, Duration limit, Function<List<ConsumerSlot>, Command<R>> command)
            throws InterruptedException {
        List<Future<R>> calls = new ArrayList<>();
        all.stream()
                .collect(Collectors.groupingBy(
                        PlacedClients.Placed::worker,
                        Collectors.mapping(PlacedClients.Placed::slot, Collectors.toList())))
                .forEach((worker, slots) ->
                        calls.add(fleet.inBackground(() -> fleet.on(worker, doing, limit, command.apply(slots)))));
        List<R> replies = new ArrayList<>();
        try {
            for (Future<R> call : calls) {
                replies.add(call.get());
            }
        } catch (ExecutionException e) {
            throw new BenchmarkException(BenchmarkException.describe(e), e);
        } finally {
            calls.forEach(call -> call.cancel(true));
        }
        return replies;
    }

    /** As the system knows them. */
    Set<String> subscriptions() {
        return all.stream().map(placed -> placed.slot().subscription().name()).collect(Collectors.toSet());
    }

    Map<String, String> facts() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(
                "group",
                all.stream().map(PlacedClients.Placed::group).distinct().collect(Collectors.joining(", ")));
        facts.put("members", Integer.toString(all.size()));
        return facts;
    }
}
