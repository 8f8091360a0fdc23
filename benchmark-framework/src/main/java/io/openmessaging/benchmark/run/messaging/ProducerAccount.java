package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.metrics.Receipt;
import io.openmessaging.benchmark.metrics.SequenceSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.roaringbitmap.RoaringBitmap;

/**
 * One producer's messages: how their sends ended, and which each subscription received. Subscriptions that received
 * the same share one entry, so memory follows how much they differ, and not their number.
 */
final class ProducerAccount {
    final SequenceSet acknowledged = new SequenceSet();
    final SequenceSet aborted = new SequenceSet();
    final SequenceSet failed = new SequenceSet();
    private List<Readers> readers = new ArrayList<>();
    private long overtaken;

    /** With 0 partitions, their number is unknown. */
    ProducerAccount(int subscriptions, int partitions) {
        readers.add(new Readers(RoaringBitmap.bitmapOfRange(0, subscriptions), new long[partitions]));
    }

    /** Adds to {@code repeats}, by subscription, how many of its deliveries were known already. */
    void book(Receipt receipt, Map<Integer, Long> repeats) {
        switch (receipt.fates().get(0)) {
            case Receipt.ACKNOWLEDGED -> {
                acknowledged.addAll(receipt.sequences());
                overtaken = Math.max(overtaken, receipt.overtaken());
            }
            case Receipt.ABORTED -> aborted.addAll(receipt.sequences());
            case Receipt.FAILED -> failed.addAll(receipt.sequences());
            default -> deliver(receipt, repeats);
        }
    }

    private void deliver(Receipt receipt, Map<Integer, Long> repeats) {
        RoaringBitmap receivers = new RoaringBitmap();
        receipt.fates().forEach(receivers::add);
        for (Readers some : List.copyOf(readers)) {
            if (RoaringBitmap.intersects(some.subscriptions, receivers)) {
                if (!receivers.contains(some.subscriptions)) {
                    readers.add(some.keepOnly(receivers));
                }
                long known = some.add(receipt);
                if (known > 0) {
                    some.subscriptions.stream().forEach(subscription -> repeats.merge(subscription, known, Long::sum));
                }
            }
        }
    }

    /** Progress counts an interval late: a partition's previous consumer may have yet to report what it read. */
    void nextInterval() {
        Map<SequenceSet, Readers> alike = new HashMap<>();
        readers.forEach(some -> alike.merge(some.received, some, Readers::join));
        readers = new ArrayList<>(alike.values());
        readers.forEach(some ->
                some.reachedEverywhere = Arrays.stream(some.reached).min().orElse(0));
    }

    boolean hasReceived(int subscription, long sequence) {
        return readers.stream()
                .anyMatch(some -> some.subscriptions.contains(subscription) && some.received.contains(sequence));
    }

    /** Over all subscriptions. */
    long unreceived(SequenceSet messages) {
        return sum(some -> messages.missingFrom(some.received));
    }

    /** Adds to each subscription's element a count that follows from what it received. */
    void addTo(long[] bySubscription, ToLongFunction<SequenceSet> count) {
        for (Readers some : readers) {
            long each = count.applyAsLong(some.received);
            if (each != 0) {
                some.subscriptions.stream().forEach(subscription -> bySubscription[subscription] += each);
            }
        }
    }

    /** Of messages that were received without their send having ended. */
    long withoutOutcome(SequenceSet received) {
        return received.missingFrom(acknowledged) - common(aborted, received) - common(failed, received);
    }

    long abortedReceived() {
        return sum(some -> common(aborted, some.received));
    }

    /**
     * Messages that can no longer arrive: whichever partition holds one has delivered a message that was
     * acknowledged after it. A retry can store a message behind later ones, but no further than it was overtaken.
     */
    long gaps() {
        return sum(some -> {
            SequenceSet passed = new SequenceSet();
            passed.add(0, Math.max(0, some.reachedEverywhere - overtaken));
            passed.addAll(some.received);
            return acknowledged.missingFrom(some.received) - acknowledged.missingFrom(passed);
        });
    }

    private long sum(ToLongFunction<Readers> each) {
        return readers.stream()
                .mapToLong(some -> some.subscriptions.getLongCardinality() * each.applyAsLong(some))
                .sum();
    }

    private static long common(SequenceSet one, SequenceSet other) {
        return one.size() - one.missingFrom(other);
    }

    /** Subscriptions that have received the same messages. */
    private static final class Readers {
        final RoaringBitmap subscriptions;
        final SequenceSet received = new SequenceSet();
        /** By partition, a sequence number that it has reached or passed. Empty when that is unknown. */
        long[] reached;

        long reachedEverywhere;

        Readers(RoaringBitmap subscriptions, long[] reached) {
            this.subscriptions = subscriptions;
            this.reached = reached;
        }

        long add(Receipt receipt) {
            for (int partition : receipt.partitions()) {
                if (partition < reached.length) {
                    reached[partition] = Math.max(reached[partition], receipt.reached());
                } else {
                    reached = new long[0];
                }
            }
            return received.addAll(receipt.sequences());
        }

        /** Returns the others. */
        Readers keepOnly(RoaringBitmap kept) {
            Readers others = new Readers(RoaringBitmap.andNot(subscriptions, kept), reached.clone());
            others.received.addAll(received);
            others.reachedEverywhere = reachedEverywhere;
            subscriptions.and(kept);
            return others;
        }

        /** The same messages lie in the same partitions, so what is known of either holds for both. */
        Readers join(Readers others) {
            subscriptions.or(others.subscriptions);
            subscriptions.runOptimize();
            reached = Arrays.copyOf(reached, Math.min(reached.length, others.reached.length));
            Arrays.setAll(reached, partition -> Math.max(reached[partition], others.reached[partition]));
            return this;
        }
    }
}
