package io.openmessaging.benchmark.run.fleet;

import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.worker.LocalWorker;
import io.openmessaging.benchmark.worker.Worker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The workers that runs take place on, and their roles.
 *
 * @param all each worker once, then the monitors; the first creates topics and watches what all share
 * @param producing those that take producers
 * @param consuming those that take consumers
 */
public record Workers(List<Worker> all, List<Worker> producing, List<Worker> consuming) {
    /** One worker in this JVM that has both roles. */
    public static Workers local(Clock clock) {
        return split(List.of(new LocalWorker("local", clock)), false);
    }

    /** OMB's roles: the first half produce, or the first third with extra consumers. A lone worker does both. */
    public static Workers split(List<Worker> all, boolean extraConsumers) {
        if (all.size() == 1) {
            return new Workers(all, all, all);
        }
        int producers = extraConsumers ? (all.size() + 2) / 3 : all.size() / 2;
        return new Workers(all, all.subList(0, producers), all.subList(producers, all.size()));
    }

    /** Adds hosts that are watched and take no load. */
    public Workers withMonitors(List<Worker> monitors) {
        return new Workers(Stream.concat(all.stream(), monitors.stream()).toList(), producing, consuming);
    }

    /**
     * As each of a run's streams sees them. Each stream's clients are dealt on from where the last one's ended, or
     * streams of one producer would all fall to the first worker.
     */
    public List<Workers> dealtOn(List<Demand> streams) {
        List<Workers> turns = new ArrayList<>();
        List<Worker> nextProducing = new ArrayList<>(producing);
        List<Worker> nextConsuming = new ArrayList<>(consuming);
        for (Demand stream : streams) {
            turns.add(new Workers(all, List.copyOf(nextProducing), List.copyOf(nextConsuming)));
            Collections.rotate(nextProducing, -stream.producers());
            Collections.rotate(nextConsuming, -stream.consumers());
        }
        return turns;
    }

    Workers within(String stream) {
        UnaryOperator<List<Worker>> addressed = some -> some.stream()
                .<Worker>map(worker -> new StreamWorker(worker, stream))
                .toList();
        return new Workers(addressed.apply(all), addressed.apply(producing), addressed.apply(consuming));
    }

    /** All but the monitors. */
    public List<Worker> loaded() {
        return Stream.concat(producing.stream(), consuming.stream()).distinct().toList();
    }

    public List<Worker> monitors() {
        return all.subList(loaded().size(), all.size());
    }

    /** Deals clients to a role's workers in turn. Every worker is in the map, those without clients too. */
    public <T> Map<Worker, List<T>> deal(List<T> clients, List<Worker> role) {
        Map<Worker, List<T>> hands = new LinkedHashMap<>();
        all.forEach(worker -> hands.put(worker, new ArrayList<>()));
        for (int i = 0; i < clients.size(); i++) {
            Objects.requireNonNull(hands.get(role.get(i % role.size()))).add(clients.get(i));
        }
        return hands;
    }

    /** The demand, with only the clients that {@link #deal} gives this worker. */
    public Demand shareOf(Worker worker, Demand all) {
        return all.forWorker(hand(worker, producing, all.producers()), hand(worker, consuming, all.consumers()));
    }

    private static int hand(Worker worker, List<Worker> role, int clients) {
        int place = role.indexOf(worker);
        return place < 0 ? 0 : clients / role.size() + (place < clients % role.size() ? 1 : 0);
    }
}
