package io.openmessaging.benchmark.planted;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** What a planted system did with each message, recorded without the engine. Times count from the first send. */
public final class Truth implements PlantedSystem.Observer {
    public static final long NEVER = Long.MAX_VALUE;

    private final List<Long> sent = new ArrayList<>();
    private final Map<Long, Long> acknowledged = new HashMap<>();
    private final Map<String, Map<Long, Long>> firstDeliveries = new HashMap<>();
    private long originNanos;
    private long resumedNanos;
    private long duplicates;

    @Override
    public synchronized void sent(long number, long nanos) {
        if (sent.isEmpty()) {
            originNanos = nanos;
        }
        sent.add(nanos - originNanos);
    }

    @Override
    public synchronized void acknowledged(long number, long nanos) {
        acknowledged.put(number, nanos - originNanos);
    }

    @Override
    public synchronized void delivered(long number, String subscription, long nanos) {
        Map<Long, Long> times = firstDeliveries.computeIfAbsent(subscription, unused -> new HashMap<>());
        duplicates += times.putIfAbsent(number, nanos - originNanos) == null ? 0 : 1;
    }

    @Override
    public synchronized void resumed(long nanos) {
        resumedNanos = nanos - originNanos;
    }

    /** The numbers of the messages that were sent. */
    public synchronized LongStream numbers() {
        return LongStream.rangeClosed(1, sent.size());
    }

    public synchronized long sentNanos(long number) {
        return sent.get((int) number - 1);
    }

    /** By message number, as a list of one so that it reads like {@link #deliveries}. */
    public synchronized List<Map<Long, Long>> acknowledgements() {
        return List.of(Map.copyOf(acknowledged));
    }

    /** For each of so many subscriptions, when it first had each message. */
    public synchronized List<Map<Long, Long>> deliveries(int subscriptions) {
        List<Map<Long, Long>> all = new ArrayList<>();
        firstDeliveries.values().forEach(times -> all.add(Map.copyOf(times)));
        while (all.size() < subscriptions) {
            all.add(Map.of());
        }
        return all;
    }

    public synchronized long duplicates() {
        return duplicates;
    }

    public synchronized long resumedNanos() {
        return resumedNanos;
    }
}
