package io.openmessaging.benchmark.load.messaging;

import io.openmessaging.benchmark.config.RateSchedule;
import io.openmessaging.benchmark.load.Daemons;
import io.openmessaging.benchmark.load.Load;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Streams side by side on one worker. Each has its own threads and clients, so that none can hold another back. */
public final class StreamLoads implements Load {
    private final Map<String, Member> streams = new ConcurrentHashMap<>();

    /**
     * A stream's part in the run's schedule.
     *
     * @param ofRate its share of the rate that an order gives
     * @param offset from 0 to under 1: how far into the gap between two of its messages it starts. Streams that all
     *     started at once would send in bursts ever after.
     */
    public record Share(double ofRate, double offset) {
        private static final double LONGEST_OFFSET_NANOS = 1e9;

        Order.Pace of(String name, Order.Pace whole) {
            double rate = whole.perSecond() * ofRate;
            double gapNanos = rate == 0 && whole.changes().isEmpty() ? 0 : 1e9 / rate;
            return new Order.Pace(
                    whole.fromNanos() + (long) (offset * Math.min(gapNanos, LONGEST_OFFSET_NANOS)),
                    whole.untilNanos(),
                    rate,
                    whole.count(),
                    whole.changes().stream()
                            .map(change -> new RateSchedule.Change(
                                    change.atNanos(),
                                    change.streams().getOrDefault(name, change.rate() * ofRate),
                                    change.ramp()))
                            .toList(),
                    whole.burstsFromNanos());
        }
    }

    private record Member(Load load, Share share) {}

    public void add(String name, Load load, Share share) {
        streams.put(name, new Member(load, share));
    }

    @Override
    public void listen() {
        streams.values().forEach(stream -> stream.load().listen());
    }

    @Override
    public void start() {
        streams.values().forEach(stream -> stream.load().start());
    }

    @Override
    public void steer(Order order) {
        streams.forEach((name, stream) -> stream.load()
                .steer(order instanceof Order.Pace pace ? stream.share().of(name, pace) : order));
    }

    /** The coordinator adds the streams up, once it has taken out their duplicates. */
    @Override
    public Snapshot cut(long index, long elapsedNanos) {
        Map<String, Snapshot> cuts = new HashMap<>();
        streams.forEach((name, stream) -> cuts.put(name, stream.load().cut(index, elapsedNanos)));
        Metrics shared = new Metrics();
        cuts.values().forEach(cut -> pool(cut.metrics(), shared));
        return new Snapshot(
                index,
                elapsedNanos,
                shared,
                List.of(),
                cuts.values().stream().allMatch(Snapshot::finished),
                cuts.values().stream().mapToLong(Snapshot::lag).sum(),
                cuts);
    }

    /** Histograms are most of what a stream costs to send and to keep, so the minor ones are the run's alone. */
    private static void pool(Metrics stream, Metrics shared) {
        stream.move(Names.LATENESS, shared);
        stream.move(Names.WAKE_DELAY, shared);
        if (stream.histogram(Names.END_TO_END).isPresent()) {
            stream.move(Names.END_TO_END_BY_TIMESTAMP, shared);
        }
    }

    /** Side by side, since each may take its whole time limit. */
    @Override
    public List<String> close() {
        List<CompletableFuture<List<String>>> closing = new ArrayList<>();
        streams.forEach((name, stream) -> closing.add(CompletableFuture.supplyAsync(
                () -> stream.load().close().stream()
                        .map(problem -> "stream " + name + ": " + problem)
                        .toList(),
                task -> Daemons.named("close-stream").newThread(task).start())));
        return closing.stream().flatMap(problems -> problems.join().stream()).toList();
    }
}
