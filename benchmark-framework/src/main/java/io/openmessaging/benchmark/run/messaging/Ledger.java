package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.config.ConsumerGroup;
import io.openmessaging.benchmark.load.payload.Rewriting;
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
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Accounts for every message of a run, over all workers, in memory that does not grow with the run's length. */
final class Ledger {
    private final int subscriptions;
    private final int partitions;
    private final List<ConsumerGroup> groupsApart;
    private final GroupLag lag;
    private final Map<String, Long> counts = new HashMap<>();
    private final Map<Integer, ProducerAccount> accounts = new HashMap<>();
    private boolean stamped;
    private Rewriting rewriting = Rewriting.NONE;
    private boolean consumersHaveReadAll;
    private boolean closed;
    private long peakBacklog;
    private long gaps;
    private long removedUnread;
    private long superseded;

    /** Subscriptions and partitions are per topic; 0 partitions for topics that the run did not create. */
    Ledger(int subscriptions, List<ConsumerGroup> groupsApart, int partitions) {
        this.groupsApart = groupsApart;
        this.lag = new GroupLag(groupsApart);
        this.subscriptions = subscriptions;
        this.partitions = partitions;
    }

    /** How messages will arrive. Only before the first interval. */
    void expect(boolean withStamps, Rewriting found) {
        stamped = withStamps;
        rewriting = found;
    }

    /** Also gives the interval what no single worker can know: it adds the backlog, and takes out duplicates. */
    void add(Interval interval) {
        Metrics metrics = interval.metrics();
        if (stamped && subscriptions > 0) {
            accounts.values().forEach(ProducerAccount::nextInterval);
            interval.snapshots()
                    .replaceAll(
                            (worker, snapshot) -> Duplicates.remove(snapshot, book(snapshot), groupsApart, metrics));
        }
        metrics.counters().forEach((name, count) -> counts.merge(name, count, Long::sum));
        peakBacklog = Math.max(peakBacklog, backlog());
        lag.addTo(interval, counts);
        if (subscriptions > 0) {
            metrics.gauge(Names.BACKLOG, "msg", (double) Math.max(0, backlog() - removedUnread - superseded));
        }
    }

    /** Returns, by subscription, how many of the deliveries were known already. */
    private Map<Integer, Long> book(Snapshot snapshot) {
        Map<Integer, Long> repeats = new HashMap<>();
        for (Receipt receipt : snapshot.receipts()) {
            account(receipt.producer()).book(receipt, repeats);
        }
        return repeats;
    }

    private ProducerAccount account(int producer) {
        return accounts.computeIfAbsent(producer, unused -> new ProducerAccount(subscriptions, partitions));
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

    boolean sawDuplicates() {
        return count(Names.DUPLICATED) > 0;
    }

    long unfinished() {
        return count(Names.SENT) - acknowledged() - count(Names.FAILED) - count(Names.ABORTED);
    }

    /** By counts, which is cheap enough for every interval. */
    long backlog() {
        return Math.max(0, subscriptions * acknowledged() - count(Names.RECEIVED) - ownOf(count(Names.FOREIGN)));
    }

    /** Nobody else writes to the run's own topics, so there a delivery without a stamp is a message that lost it. */
    long ownOf(long withoutStamp) {
        return partitions > 0 ? withoutStamp : 0;
    }

    /** Missing messages that did arrive, though not which ones they are. They are damaged, and not lost. */
    long unrecognised() {
        return Math.max(0, Math.min(ownOf(count(Names.FOREIGN)), missing() - removedUnread - superseded));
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
                .mapToLong(account -> account.unreceived(account.acknowledged))
                .sum();
    }

    private Stream<ProducerAccount> accountsOf(IntPredicate producers) {
        return accounts.entrySet().stream()
                .filter(account -> producers.test(account.getKey()))
                .map(Map.Entry::getValue);
    }

    boolean hasReceived(int producer, int subscription, long sequence) {
        return account(producer).hasReceived(subscription, sequence);
    }

    /** By subscription, a cohort's acknowledged messages that it has not received. Without stamps, it lacks the run's last. */
    long[] unreceived(Cohort cohort) {
        return stamped
                ? unreceived(cohort.acknowledged())
                : bySubscription(subscription -> cohort.amongLast(acknowledged() - receivedByCount(subscription)));
    }

    /** By subscription, a cohort's failed sends that it has not received. One that timed out may arrive all the same. */
    long[] failedUnreceived(Cohort cohort) {
        return stamped
                ? unreceived(cohort.failedSends())
                : bySubscription(subscription -> Math.min(cohort.failed(), shortOfAll(subscription)));
    }

    /** By subscription, the sends without an outcome that it has not received. */
    long[] unfinishedUnreceived(Cohort latest) {
        if (!stamped) {
            return bySubscription(
                    subscription -> Math.min(unfinished(), Math.max(0, shortOfAll(subscription) - latest.failed())));
        }
        long[] counts = bySubscription(subscription -> unfinished());
        accounts.values().forEach(account -> account.addTo(counts, received -> -account.withoutOutcome(received)));
        return bySubscription(subscription -> Math.max(0, counts[subscription]));
    }

    private long[] unreceived(Map<Integer, SequenceSet> byProducer) {
        long[] counts = new long[subscriptions];
        byProducer.forEach((producer, messages) -> account(producer).addTo(counts, messages::missingFrom));
        return counts;
    }

    private long[] bySubscription(IntToLongFunction count) {
        return IntStream.range(0, subscriptions).mapToLong(count).toArray();
    }

    /** By counts, the failed and unfinished sends that a subscription has not received. */
    private long shortOfAll(int subscription) {
        long deliveredAnyway = Math.max(0, receivedByCount(subscription) - acknowledged());
        return Math.max(0, count(Names.FAILED) + unfinished() - deliveredAnyway);
    }

    /** Without figures by group, its even share of all deliveries. */
    private long receivedByCount(int subscription) {
        return groupsApart.isEmpty()
                ? (count(Names.RECEIVED) + subscription) / subscriptions
                : count(Names.RECEIVED + groupsApart.get(subscription).source());
    }

    /**
     * From now on, what the consumers have passed without receiving counts as lost, though they may still lag.
     * Retention leaves gaps too, so what it removed must be known.
     *
     * @param producers those whose topics are not compacted
     */
    void countGaps(IntPredicate producers) {
        if (count(Names.OUT_OF_ORDER) == 0) {
            gaps = accountsOf(producers).mapToLong(ProducerAccount::gaps).sum();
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
        long unrecognised = unrecognised();
        long missing = missing() - removed - compacted - unrecognised;
        long lost = consumersHaveReadAll ? missing : Math.min(missing, Math.max(0, gaps - removed - unrecognised));
        long received = received() + unrecognised;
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
                count(Names.DAMAGED) + unrecognised,
                count(Names.FOREIGN) - unrecognised,
                accounts.values().stream()
                        .mapToLong(ProducerAccount::abortedReceived)
                        .sum(),
                stamped,
                counts.containsKey(Names.OUT_OF_ORDER),
                rewriting.altered(),
                rewriting.shortened(),
                Map.of());
    }

    private long count(String name) {
        return counts.getOrDefault(name, 0L);
    }
}
