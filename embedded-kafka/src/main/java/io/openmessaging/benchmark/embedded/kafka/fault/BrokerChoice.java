package io.openmessaging.benchmark.embedded.kafka.fault;

import io.openmessaging.benchmark.embedded.kafka.fault.BrokerSocket.Placement;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.TypedKey;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The brokers that a fault means when it is due, and what they were at that moment. */
record BrokerChoice(List<EmbeddedBroker> brokers, Map<String, String> facts) {
    private static final String LEADER = "leader";
    private static final String FOLLOWERS = "followers";

    static final TypedKey<String> KEY = Key.text(
                    "broker",
                    "An id from 1; leader, which leads the most of the run's partitions; or followers, which hold that one's other replicas")
            .harmless()
            .implying(LEADER);

    static Optional<String> problem(Settings entry) {
        String asked = entry.get(KEY);
        return asked.equals(LEADER) || asked.equals(FOLLOWERS) || id(entry).isPresent()
                ? Optional.empty()
                : Optional.of("broker is '" + asked + "'; write an id such as 2, or leader, or followers");
    }

    private static Optional<Integer> id(Settings entry) {
        return Optional.of(entry.get(KEY))
                .filter(asked -> asked.matches("[1-9]\\d{0,5}"))
                .map(Integer::valueOf);
    }

    static Optional<String> problem(Settings entry, long brokers) {
        if (brokers == 1 && entry.get(KEY).equals(FOLLOWERS)) {
            return Optional.of("one broker has no followers; use --set driver.replicationFactor=3");
        }
        return id(entry)
                .filter(id -> id > brokers)
                .map(id -> "there is no broker " + id + ", only 1 to " + brokers
                        + "; name one of those, or raise embedded.brokers");
    }

    /** With {@code forGood}, they will not come back. */
    static BrokerChoice of(Fault fault, List<EmbeddedBroker> all, List<String> topics, boolean forGood) {
        List<EmbeddedBroker> up = all.stream()
                .filter(broker -> broker.condition() == EmbeddedBroker.Condition.UP)
                .toList();
        Optional<Integer> id = id(fault.entry());
        if (id.isPresent()) {
            return describe(
                    List.of(up.stream()
                            .filter(broker -> broker.id() == id.get())
                            .findFirst()
                            .orElseThrow(() -> new BenchmarkException(
                                    "broker " + id.get() + " is down or paused already; start this fault later"))),
                    up,
                    forGood,
                    "");
        }
        List<Placement> partitions = Replication.partitions(up).stream()
                .filter(one -> topics.contains(one.topic()))
                .toList();
        return among(up, partitions, fault.entry().get(KEY).equals(FOLLOWERS), forGood);
    }

    static BrokerChoice among(List<EmbeddedBroker> up, List<Placement> partitions, boolean followers, boolean forGood) {
        Function<EmbeddedBroker, List<Placement>> led = broker ->
                partitions.stream().filter(one -> one.leader() == broker.id()).toList();
        EmbeddedBroker leader = up.stream()
                // A cluster that has lost its only controller for good never moves a leader.
                .max(Comparator.comparing(
                                (EmbeddedBroker broker) -> followers || !forGood || !broker.isOnlyController())
                        .thenComparingInt(broker -> led.apply(broker).size())
                        .thenComparingInt(EmbeddedBroker::id))
                .orElseThrow();
        String leading = "led " + led.apply(leader).size() + " of " + partitions.size() + " partitions";
        if (!followers) {
            return describe(List.of(leader), up, forGood, leading);
        }
        List<EmbeddedBroker> copies = up.stream()
                .filter(broker -> broker.id() != leader.id()
                        && led.apply(leader).stream()
                                .anyMatch(one -> one.replicas().contains(broker.id())))
                .toList();
        if (copies.isEmpty()) {
            throw new BenchmarkException(
                    leader.name() + " has no follower that is up; raise replicationFactor, or start this fault later");
        }
        return describe(copies, up, forGood, "followed " + leader.name() + ", which " + leading);
    }

    private static BrokerChoice describe(
            List<EmbeddedBroker> chosen, List<EmbeddedBroker> up, boolean forGood, String role) {
        if (forGood && chosen.size() == up.size()) {
            throw new BenchmarkException("it would leave no broker for the rest of the run, and nothing to measure;"
                    + " give the fault a 'for', or add embedded.brokers");
        }
        Map<String, String> facts = new LinkedHashMap<>();
        for (EmbeddedBroker broker : chosen) {
            facts.put(
                    broker.name(),
                    Stream.of(role, broker.isActiveController() ? "was the active controller" : "")
                            .filter(words -> !words.isEmpty())
                            .reduce((first, second) -> first + ", and " + second)
                            .orElse("named by its id"));
        }
        return new BrokerChoice(chosen, facts);
    }
}
