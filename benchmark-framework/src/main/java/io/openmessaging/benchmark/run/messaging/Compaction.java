package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.load.send.LastValues.Write;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.run.setup.MessagingSetUp;
import io.openmessaging.benchmark.worker.MessagingCommand;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Tells what compaction rightly removed from what was lost: a subscription is owed only each key's last value. */
final class Compaction {
    /** Writes from different workers that are closer than this may have been stored in either order. */
    private static final long CLOCK_MARGIN_NANOS = 100_000_000;

    private static final long FRESH_MICROS = 1_000_000;

    private final int subscriptions;
    private final Fleet fleet;
    private final Ledger ledger;
    private final MessagingSetUp setUp;

    Compaction(RunSpec spec, Fleet fleet, Ledger ledger, MessagingSetUp setUp) {
        this.subscriptions = spec.messaging().readingSubscriptions();
        this.fleet = fleet;
        this.ledger = ledger;
        this.setUp = setUp;
    }

    /** Keeps the backlog true during the run: what consumers lack at the end of the log is not waiting for them. */
    void observe(Interval interval) {
        Metrics metrics = interval.metrics();
        if (!setUp.compacted() || metrics.counter(Names.DRAINED_BYTES) > 0) {
            return;
        }
        metrics.histogram(Names.endToEnd(ledger.isStamped()))
                .filter(ages -> ages.getTotalCount() > 0 && ages.getMaxValue() < FRESH_MICROS)
                .ifPresent(ages -> {
                    long underWay =
                            subscriptions * metrics.counter(Names.ACKNOWLEDGED) * ages.getMaxValue() / FRESH_MICROS;
                    ledger.superseded(Math.max(0, ledger.backlog() - Math.max(interval.lag(), underWay)));
                });
    }

    /** Until the consumers have read all there is, a missing message may just be unread. */
    void countSuperseded() throws InterruptedException {
        if (!setUp.compacted() || !ledger.hasReadAll() || ledger.missing() == 0) {
            return;
        }
        Collection<List<Write>> keys = lastValues(
                fleet.onAll("finding each key's last value", Fleet.BRIEF, new MessagingCommand.FindLastValues())
                        .values());
        if (ledger.isStamped()) {
            long lost = keys.stream().mapToLong(this::subscriptionsWithout).sum();
            ledger.superseded(Math.max(0, ledger.missingOf(setUp::isCompacted) - lost));
        } else if (!keys.isEmpty()) {
            // Without stamps nobody knows which arrived, but there must be as many as there are keys.
            ledger.superseded(Math.max(0, subscriptions * (ledger.acknowledged() - keys.size())));
        }
    }

    /** For each key that was acknowledged, the writes of which any may be the last. */
    private static Collection<List<Write>> lastValues(Collection<List<Write>> byWorker) {
        Map<List<String>, List<Write>> byKey = new HashMap<>();
        byWorker.stream()
                .flatMap(List::stream)
                .forEach(write -> byKey.computeIfAbsent(List.of(write.topic(), write.key()), key -> new ArrayList<>())
                        .add(write));
        return byKey.values().stream()
                .filter(writes -> writes.stream().anyMatch(Write::acknowledged))
                .map(writes -> writes.stream()
                        .filter(write -> writes.stream().noneMatch(other -> other.follows(write, CLOCK_MARGIN_NANOS)))
                        .toList())
                .toList();
    }

    private long subscriptionsWithout(List<Write> last) {
        return IntStream.range(0, subscriptions)
                .filter(subscription -> last.stream()
                        .noneMatch(write -> ledger.hasReceived(write.producer(), subscription, write.sequence())))
                .count();
    }
}
