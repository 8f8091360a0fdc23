package io.openmessaging.benchmark.driver.kafka.usage;

import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Tells each client of one driver its zone, and keeps its counters for the {@link UsageProbe}. Thread safe. */
public final class ClientTraffic {
    static final String RACK = "client.rack";

    /** The zone is empty when it is not known, and so is a consumer's topic. */
    record Client(String zone, String topic, ClientCounters counters) {}

    private final List<String> zones;
    private final Map<String, Integer> producerTurns = new HashMap<>();
    private final Map<String, Integer> consumerTurns = new HashMap<>();
    private final Queue<Client> producers = new ConcurrentLinkedQueue<>();
    private final Queue<Client> consumers = new ConcurrentLinkedQueue<>();

    public ClientTraffic(KafkaDriverFile file) {
        zones = file.settings().texts(KafkaDriverFile.CLIENT_ZONES);
    }

    /** The properties with a zone, unless they name one. */
    public Map<String, String> placeProducer(Map<String, String> properties, String topic) {
        return place(properties, producerTurns, topic);
    }

    public Map<String, String> placeConsumer(Map<String, String> properties, String group) {
        return place(properties, consumerTurns, group);
    }

    /** Takes the properties that the client was made with. */
    public void watchProducer(Map<String, String> placed, String topic, ClientCounters counters) {
        producers.add(new Client(zoneOf(placed), topic, counters));
    }

    public void watchConsumer(Map<String, String> placed, ClientCounters counters) {
        consumers.add(new Client(zoneOf(placed), "", counters));
    }

    Collection<Client> producers() {
        return Collections.unmodifiableCollection(producers);
    }

    Collection<Client> consumers() {
        return Collections.unmodifiableCollection(consumers);
    }

    static String zoneOf(Map<String, String> properties) {
        return properties.getOrDefault(RACK, "").strip();
    }

    /** Each topic's or group's clients go round the zones, in whatever order they are made, and each starts one further. */
    private synchronized Map<String, String> place(
            Map<String, String> properties, Map<String, Integer> turns, String peers) {
        Map<String, String> placed = new LinkedHashMap<>(properties);
        if (!zones.isEmpty() && zoneOf(properties).isEmpty()) {
            int turn = turns.getOrDefault(peers, turns.size());
            turns.put(peers, turn + 1);
            placed.put(RACK, zones.get(turn % zones.size()));
        }
        return placed;
    }
}
