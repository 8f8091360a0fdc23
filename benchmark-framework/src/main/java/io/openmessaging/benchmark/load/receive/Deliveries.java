package io.openmessaging.benchmark.load.receive;

import io.openmessaging.benchmark.load.SequenceRuns;
import io.openmessaging.benchmark.metrics.Receipt;
import io.openmessaging.benchmark.metrics.SequenceSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which subscriptions received which stamped messages in one interval. A slow producer's few streaks are kept once, each
 * with a bit for every subscription. Only a busy producer gets a set for each subscription, so memory follows the
 * messages, and not producers times subscriptions.
 */
final class Deliveries {
    /** A shared streak is a receipt of its own, so it pays only where it stands for this many sets. */
    private static final int SETS_PER_STREAK = 8;

    private final Map<Integer, FromProducer> producers = new HashMap<>();

    /**
     * Adds consecutive messages.
     *
     * @param partition negative when the driver names none
     * @param subscriptions how many report here
     */
    void add(int producer, int subscription, int partition, long sequence, int count, int subscriptions) {
        FromProducer from = producers.computeIfAbsent(producer, unused -> new FromProducer());
        if (subscriptions >= SETS_PER_STREAK
                && from.share(new Streak(partition, sequence, count), subscription, subscriptions / SETS_PER_STREAK)) {
            return;
        }
        SequenceRuns runs = from.own.get(subscription);
        if (runs == null) {
            runs = new SequenceRuns(producer, subscription);
            from.own.put(subscription, runs);
        }
        runs.add(sequence, count);
        if (partition >= 0) {
            runs.cameFrom(partition, sequence + count - 1);
        }
    }

    /** Returns how many messages came again within a set. The ledger finds those that are in two receipts. */
    long cut(List<Receipt> receipts) {
        long repeats = 0;
        for (Map.Entry<Integer, FromProducer> from : producers.entrySet()) {
            from.getValue().shared.forEach((streak, readers) -> receipts.add(streak.receipt(from.getKey(), readers)));
            Map<Receipt, List<Integer>> alike = new HashMap<>();
            for (SequenceRuns runs : from.getValue().own.values()) {
                repeats += runs.cut(receipt -> alike.computeIfAbsent(receipt.of(List.of()), unused -> new ArrayList<>())
                        .add(runs.fate()));
            }
            alike.forEach((receipt, subscriptions) -> receipts.add(receipt.of(subscriptions)));
        }
        return repeats;
    }

    private static final class FromProducer {
        final Map<Streak, BitSet> shared = new HashMap<>();
        /** By subscription. Its consumers' sparse parts often join into runs. */
        final Map<Integer, SequenceRuns> own = new HashMap<>();

        /** False when there is no room, or the subscription has had this streak already. */
        boolean share(Streak streak, int subscription, int room) {
            BitSet readers = shared.get(streak);
            if (readers == null && shared.size() < room) {
                readers = new BitSet();
                shared.put(streak, readers);
            }
            if (readers == null || readers.get(subscription)) {
                return false;
            }
            readers.set(subscription);
            return true;
        }
    }

    private record Streak(int partition, long sequence, int count) {
        Receipt receipt(int producer, BitSet readers) {
            SequenceSet sequences = new SequenceSet();
            sequences.add(sequence, sequence + count);
            return new Receipt(
                    producer,
                    readers.stream().boxed().toList(),
                    sequences,
                    0,
                    partition < 0 ? List.of() : List.of(partition),
                    partition < 0 ? 0 : sequence + count - 1);
        }
    }
}
