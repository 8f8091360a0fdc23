package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Receipt;
import io.openmessaging.benchmark.metrics.SequenceSet;
import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.run.recording.Cohort;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Accounts for every message of a run, over all workers, in memory that does not grow with the run's length. */
final class Ledger {
    private final int subscriptions;
    private final boolean stamped;
    private final int partitions;
    private final Map<String, Long> counts = new HashMap<>();
    private final Map<Integer, Account> accounts = new HashMap<>();
    private boolean consumersHaveReadAll;
    private boolean closed;
    private long peakBacklog;
    private long gaps;
    private long removedUnread;
    private long superseded;

    /** Subscriptions and partitions are per topic; 0 partitions when their number is unknown. */
    Ledger(int subscriptions, boolean stamped, int partitions) {
        this.subscriptions = subscriptions;
        this.stamped = stamped;
        this.partitions = partitions;
    }

    /** Also gives the interval what no single worker can know: it adds the backlog, and takes out duplicates. */
    void add(Interval interval) {
        Metrics metrics = interval.metrics();
        if (stamped && subscriptions > 0) {
            accounts.values().forEach(account -> account.progress.forEach(ReadProgress::nextInterval));
            interval.snapshots().replaceAll((worker, snapshot) -> Duplicates.remove(snapshot, book(snapshot), metrics));
        }
        metrics.counters().forEach((name, count) -> counts.merge(name, count, Long::sum));
        peakBacklog = Math.max(peakBacklog, backlog());
        if (subscriptions > 0) {
            metrics.gauge(Names.BACKLOG, "msg", (double) Math.max(0, backlog() - removedUnread - superseded));
        }
    }

    /** Returns, by subscription, how many of the deliveries were known already. */
    private Map<Integer, Long> book(Snapshot snapshot) {
        Map<Integer, Long> repeats = new HashMap<>();
        for (Receipt receipt : snapshot.receipts()) {
            long known = accounts.computeIfAbsent(receipt.producer(), unused -> new Account(subscriptions, partitions))
                    .book(receipt);
            if (known > 0) {
                repeats.merge(receipt.subscription(), known, Long::sum);
            }
        }
        return repeats;
    }

    boolean isStamped() {
        return stamped;
    }

    long acknowledged() {
        return count(Names.ACKNOWLEDGED);
    }

    /** Deliveries, duplicates included. */
    long received() {
        return count(Names.RECEIVED) + count(Names.DUPLICATED);
    }

    long unfinished() {
        return count(Names.SENT) - acknowledged() - count(Names.FAILED) - count(Names.ABORTED);
    }

    /** By counts, which is cheap enough for every interval. */
    long backlog() {
        return Math.max(0, subscriptions * acknowledged() - count(Names.RECEIVED));
    }

    long peakBacklog() {
        return peakBacklog;
    }

    /** Acknowledged messages that a subscription has not received. Exact when messages are stamped. */
    long missing() {
        if (!stamped) {
            return backlog();
        }
        return missingOf(producer -> true);
    }

    /** Of stamped messages from these producers. */
    long missingOf(IntPredicate producers) {
        return accountsOf(producers)
                .mapToLong(account -> account.received.stream()
                        .mapToLong(account.acknowledged::missingFrom)
                        .sum())
                .sum();
    }

    private Stream<Account> accountsOf(IntPredicate producers) {
        return accounts.entrySet().stream()
                .filter(account -> producers.test(account.getKey()))
                .map(Map.Entry::getValue);
    }

    boolean hasReceived(int producer, int subscription, long sequence) {
        Account account = accounts.get(producer);
        return account != null && account.received.get(subscription).contains(sequence);
    }

    /** Those of a cohort's messages that a subscription has not received. Without stamps, it lacks the run's last. */
    long unreceived(Cohort cohort, int subscription) {
        if (!stamped) {
            return cohort.amongLast(acknowledged() - receivedByCount(subscription));
        }
        return accounts.entrySet().stream()
                .mapToLong(account -> cohort.acknowledged()
                        .getOrDefault(account.getKey(), new SequenceSet())
                        .missingFrom(account.getValue().received.get(subscription)))
                .sum();
    }

    /** Failed and unfinished sends that a subscription has not received either. */
    long neitherAcknowledgedNorReceived(int subscription) {
        long deliveredAnyway = stamped
                ? accounts.values().stream()
                        .mapToLong(account -> account.received.get(subscription).missingFrom(account.acknowledged)
                                - account.abortedReceived(account.received.get(subscription)))
                        .sum()
                : Math.max(0, receivedByCount(subscription) - acknowledged());
        return Math.max(0, count(Names.FAILED) + unfinished() - deliveredAnyway);
    }

    /** Without figures by group, its even share of all deliveries. */
    private long receivedByCount(int subscription) {
        return counts.getOrDefault(
                Names.RECEIVED + Names.group(subscription), (count(Names.RECEIVED) + subscription) / subscriptions);
    }

    /**
     * From now on, what the consumers have passed without receiving counts as lost, though they may still lag.
     * Retention leaves gaps too, so what it removed must be known.
     *
     * @param producers those whose topics are not compacted
     */
    void countGaps(IntPredicate producers) {
        if (count(Names.OUT_OF_ORDER) == 0) {
            gaps = accountsOf(producers).mapToLong(Account::gaps).sum();
        }
    }

    /** The run waits no longer, so what is still under way is missing from its latencies. */
    void close() {
        closed = true;
    }

    boolean isClosed() {
        return closed;
    }

    /** From now on what is missing counts as lost. */
    void consumersHaveReadAll() {
        consumersHaveReadAll = true;
    }

    boolean hasReadAll() {
        return consumersHaveReadAll;
    }

    /** Messages that retention removed, as the workload asked, before a subscription had them. */
    void removedUnread(long messages) {
        removedUnread = messages;
    }

    /** Messages that compaction removed before a subscription had them, summed over subscriptions. */
    void superseded(long messages) {
        superseded = messages;
    }

    Totals totals(long probes) {
        long removed = Math.min(removedUnread, missing());
        long compacted = Math.min(superseded, missing() - removed);
        long missing = missing() - removed - compacted;
        long lost = consumersHaveReadAll ? missing : Math.min(missing, Math.max(0, gaps - removed));
        long received = received();
        // Without stamps, only deliveries beyond all that was sent are sure to be duplicates.
        long duplicated = stamped
                ? count(Names.DUPLICATED)
                : count(Names.SENT) == 0 ? 0 : Math.max(0, received - subscriptions * count(Names.SENT));
        return new Totals(
                count(Names.SENT),
                acknowledged(),
                count(Names.FAILED),
                count(Names.ABORTED),
                unfinished(),
                count(Names.UNSENT),
                probes,
                received,
                lost,
                missing - lost,
                removed,
                compacted,
                duplicated,
                count(Names.OUT_OF_ORDER),
                count(Names.DAMAGED),
                count(Names.FOREIGN),
                abortedReceived(),
                stamped,
                counts.containsKey(Names.OUT_OF_ORDER));
    }

    private long abortedReceived() {
        return accounts.values().stream()
                .mapToLong(account -> account.received.stream()
                        .mapToLong(account::abortedReceived)
                        .sum())
                .sum();
    }

    private long count(String name) {
        return counts.getOrDefault(name, 0L);
    }

    /** One producer's messages: those acknowledged, those aborted, and those that each subscription received. */
    private static final class Account {
        final SequenceSet acknowledged = new SequenceSet();
        final SequenceSet aborted = new SequenceSet();
        final List<SequenceSet> received;
        final List<ReadProgress> progress;
        private long overtaken;

        Account(int subscriptions, int partitions) {
            received = Stream.generate(SequenceSet::new).limit(subscriptions).toList();
            progress = Stream.generate(() -> new ReadProgress(partitions))
                    .limit(subscriptions)
                    .toList();
        }

        /** Returns how many of its deliveries were known already. */
        long book(Receipt receipt) {
            switch (receipt.subscription()) {
                case Receipt.ACKNOWLEDGED -> {
                    acknowledged.addAll(receipt.sequences());
                    overtaken = Math.max(overtaken, receipt.overtaken());
                }
                case Receipt.ABORTED -> aborted.addAll(receipt.sequences());
                default -> {
                    progress.get(receipt.subscription()).add(receipt);
                    return received.get(receipt.subscription()).addAll(receipt.sequences());
                }
            }
            return 0;
        }

        long abortedReceived(SequenceSet read) {
            return aborted.size() - aborted.missingFrom(read);
        }

        /**
         * Messages that can no longer arrive: whichever partition holds one has delivered a message that was
         * acknowledged after it. A retry can store a message behind later ones, but no further than it was overtaken.
         */
        long gaps() {
            long gaps = 0;
            for (int subscription = 0; subscription < received.size(); subscription++) {
                SequenceSet passed = new SequenceSet();
                passed.add(0, Math.max(0, progress.get(subscription).reachedEverywhere() - overtaken));
                passed.addAll(received.get(subscription));
                gaps += acknowledged.missingFrom(received.get(subscription)) - acknowledged.missingFrom(passed);
            }
            return gaps;
        }
    }
}
