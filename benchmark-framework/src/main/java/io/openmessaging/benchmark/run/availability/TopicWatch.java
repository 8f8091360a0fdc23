package io.openmessaging.benchmark.run.availability;

import io.openmessaging.benchmark.metrics.PartitionActivity;
import io.openmessaging.benchmark.metrics.PartitionActivity.Stretch;
import io.openmessaging.benchmark.result.fault.Availability.Outage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The writes to a topic's partitions, or one group's reads. The calm before the first fault shows what is usual. */
final class TopicWatch {
    private static final long LEAST_STALL_NANOS = 250_000_000;
    /** Lingering, transactions and slow consumers make messages wait in a healthy run too. */
    private static final int STALL_FACTOR = 3;

    private static final int CALM_INTERVALS = 31;
    /** An outage shows only when a message is next due, so with longer gaps too much of it goes unseen. */
    private static final double LONGEST_USUAL_GAP_SECONDS = 1;

    private final SendCount sent;
    private final int declaredPartitions;
    private final boolean keyed;
    private final NavigableMap<Integer, PartitionWatch> partitions = new TreeMap<>();
    private final Deque<Long> longestWaits = new ArrayDeque<>();
    private final List<Outage> outages = new ArrayList<>();

    private long stallNanos = LEAST_STALL_NANOS;
    private double usualGap = Double.POSITIVE_INFINITY;
    private boolean overflowed;

    /** With 0 partitions, their number is unknown. */
    TopicWatch(SendCount sent, int partitions, boolean keyed) {
        this.sent = sent;
        this.declaredPartitions = partitions;
        this.keyed = keyed;
    }

    /** Takes what all the workers saw in an interval of the calm. */
    void learn(List<Stretch> stretches) {
        longestWaits.add(inOrder(stretches)
                .mapToLong(stretch -> partition(stretch.partition()).learn(stretch, stallNanos))
                .max()
                .orElse(0));
        if (longestWaits.size() > CALM_INTERVALS) {
            longestWaits.remove();
        }
        long median = longestWaits.stream().sorted().toList().get((longestWaits.size() - 1) / 2);
        stallNanos = Math.max(LEAST_STALL_NANOS, STALL_FACTOR * median);
    }

    /** Keys may never reach a partition, which then has no clients to fail. Without keys, all partitions are alike. */
    void endCalm() {
        if (!keyed) {
            IntStream.range(0, declaredPartitions).forEach(this::partition);
        }
        double least = Math.max(1, sent.in(PartitionActivity.RESOLUTION_NANOS));
        double mean = Math.max(
                least,
                partitions.values().stream()
                        .mapToDouble(PartitionWatch::meanGap)
                        .average()
                        .orElse(Double.POSITIVE_INFINITY));
        partitions.values().forEach(one -> one.expect(Math.max(one.meanGap(), keyed ? least : mean)));
        if (mean * PartitionWatch.PASSED_OVER <= sent.total()) {
            usualGap = mean;
        }
    }

    /** Takes what all the workers saw in a later interval. An outage is kept only if there is room. */
    void judge(List<Stretch> stretches, BooleanSupplier takeRoom) {
        inOrder(stretches)
                .forEach(stretch -> partition(stretch.partition()).judge(stretch, stallNanos, outage -> {
                    if (takeRoom.getAsBoolean()) {
                        outages.add(outage);
                    } else {
                        overflowed = true;
                    }
                }));
    }

    List<Outage> outages(long loadEndNanos) {
        return Stream.concat(
                        outages.stream(),
                        partitions.values().stream().flatMap(one -> one.open(loadEndNanos, stallNanos).stream()))
                .toList();
    }

    boolean showsEveryOutage(double sentPerSecond) {
        return !overflowed && usualGap <= LONGEST_USUAL_GAP_SECONDS * sentPerSecond;
    }

    int partitions() {
        return Math.max(declaredPartitions, partitions.lastKey() + 1);
    }

    private PartitionWatch partition(int number) {
        return partitions.computeIfAbsent(number, unused -> new PartitionWatch(number, sent));
    }

    private static Stream<Stretch> inOrder(List<Stretch> stretches) {
        return stretches.stream().sorted(Comparator.comparingLong(Stretch::firstNanos));
    }
}
