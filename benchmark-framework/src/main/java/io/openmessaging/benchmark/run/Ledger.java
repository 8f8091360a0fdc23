package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Receipt;
import io.openmessaging.benchmark.metrics.SequenceSet;
import io.openmessaging.benchmark.result.Totals;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Accounts for every message of a run, over all workers, in memory that does not grow with the run's length. */
final class Ledger {
    private final int subscriptions;
    private final boolean stamped;
    private final Map<String, Long> counts = new HashMap<>();
    private final Map<Integer, Account> accounts = new HashMap<>();
    private boolean consumersHaveReadAll;
    private long removedUnread;
    private long superseded;

    /** Subscriptions are per topic. */
    Ledger(int subscriptions, boolean stamped) {
        this.subscriptions = subscriptions;
        this.stamped = stamped;
    }

    /** Also adds to the interval what no single worker can know: the backlog, and duplicates of earlier deliveries. */
    void add(Interval interval) {
        Metrics metrics = interval.metrics();
        if (stamped && subscriptions > 0) {
            long repeats = interval.snapshots().values().stream()
                    .flatMap(snapshot -> snapshot.receipts().stream())
                    .mapToLong(this::book)
                    .sum();
            if (repeats > 0) {
                metrics.count(Names.DUPLICATED, "msg", repeats);
            }
        }
        metrics.counters().forEach((name, count) -> counts.merge(name, count, Long::sum));
        if (subscriptions > 0) {
            metrics.gauge(Names.BACKLOG, "msg", (double) Math.max(0, backlog() - removedUnread - superseded));
        }
    }

    private long book(Receipt receipt) {
        Account account = accounts.computeIfAbsent(receipt.producer(), unused -> new Account(subscriptions));
        SequenceSet known = switch (receipt.subscription()) {
            case Receipt.ACKNOWLEDGED -> account.acknowledged;
            case Receipt.ABORTED -> account.aborted;
            default -> account.received.get(receipt.subscription());
        };
        return known.addAll(receipt.sequences());
    }

    long acknowledged() {
        return count(Names.ACKNOWLEDGED);
    }

    long received() {
        return count(Names.RECEIVED);
    }

    long unfinished() {
        return count(Names.SENT) - acknowledged() - count(Names.FAILED) - count(Names.ABORTED);
    }

    /** By counts, which is cheap enough for every interval. */
    long backlog() {
        return Math.max(0, subscriptions * acknowledged() - count(Names.RECEIVED) + count(Names.DUPLICATED));
    }

    /** Acknowledged messages that a subscription has not received. Exact when messages are stamped. */
    long missing() {
        if (!stamped) {
            return backlog();
        }
        return accounts.values().stream()
                .mapToLong(account -> account.received.stream()
                        .mapToLong(account.acknowledged::missingFrom)
                        .sum())
                .sum();
    }

    /** From now on what is missing counts as lost. */
    void consumersHaveReadAll() {
        consumersHaveReadAll = true;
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
        long received = count(Names.RECEIVED);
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
                consumersHaveReadAll ? missing : 0,
                consumersHaveReadAll ? 0 : missing,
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
                        .mapToLong(read -> account.aborted.size() - account.aborted.missingFrom(read))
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

        Account(int subscriptions) {
            received = Stream.generate(SequenceSet::new).limit(subscriptions).toList();
        }
    }
}
