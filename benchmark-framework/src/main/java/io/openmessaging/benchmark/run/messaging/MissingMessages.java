package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.config.ConsumerGroup;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.metrics.Missing;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.run.recording.Cohort;
import java.util.HashMap;
import java.util.Map;

/**
 * Which latencies lack how many of a cohort's messages. Failed and unsent messages are missing at once; those under
 * way only when the run has stopped waiting for them.
 */
final class MissingMessages {
    private final MessagingWorkload workload;
    private final Ledger ledger;

    MissingMessages(MessagingWorkload workload, Ledger ledger) {
        this.workload = workload;
        this.ledger = ledger;
    }

    Map<String, Missing> of(Cohort cohort) {
        Missing sends = new Missing(
                cohort.failed() + cohort.unsent(), ledger.isClosed() && cohort.isLatest() ? ledger.unfinished() : 0);
        Map<String, Missing> byLatency =
                new HashMap<>(Map.of(Names.PUBLISH, sends, Names.SERVICE, new Missing(cohort.failed(), sends.late())));
        String endToEnd = Names.endToEnd(ledger.isStamped());
        Missing unexcused = unexcused();
        long[] none = new long[workload.readingSubscriptions()];
        long[] failed = ledger.failedUnreceived(cohort);
        long[] unfinished = sends.late() == 0 ? none : ledger.unfinishedUnreceived(cohort);
        long[] acknowledged = unexcused.count() == 0 ? none : ledger.unreceived(cohort);
        Missing ofSends = Missing.NONE;
        long undelivered = 0;
        for (int subscription = 0; subscription < workload.readingSubscriptions(); subscription++) {
            Missing neverStored = new Missing(failed[subscription] + cohort.unsent(), unfinished[subscription]);
            long unreceived = acknowledged[subscription];
            ofSends = ofSends.plus(neverStored);
            undelivered += unreceived;
            ConsumerGroup group = workload.group(subscription);
            Missing ofGroup = neverStored.plus(atMost(unreceived, unexcused));
            if (cohort.metrics().counters().containsKey(Names.RECEIVED + group.source())) {
                byLatency.put(endToEnd + group.source(), ofGroup);
            }
            if (group.processing() != null && ledger.isStamped()) {
                byLatency.put(Names.PROCESSED + group.source(), ofGroup);
                byLatency.merge(Names.PROCESSED, ofGroup, Missing::plus);
            }
        }
        Missing deliveries = ofSends.plus(atMost(undelivered, unexcused));
        byLatency.put(endToEnd, deliveries);
        if (cohort.metrics().histogram(Names.END_TO_END_BY_TIMESTAMP).isPresent()) {
            byLatency.put(Names.END_TO_END_BY_TIMESTAMP, deliveries);
        }
        return byLatency;
    }

    /** The run's undelivered messages, less those that retention or compaction removed or that a drain was to leave. */
    private Missing unexcused() {
        if (!ledger.isClosed()) {
            return Missing.NONE;
        }
        Totals totals = ledger.totals(0);
        long leftOnRequest = (long) Math.ceil((1 - workload.backlogDrainRatio()) * ledger.peakBacklog());
        return new Missing(totals.lost() + ledger.unrecognised(), Math.max(0, totals.unread() - leftOnRequest));
    }

    /** Only the number of excused messages is known, so a cohort is excused only as far as no other can be meant. */
    private static Missing atMost(long undelivered, Missing unexcused) {
        long count = Math.min(undelivered, unexcused.count());
        long late = Math.min(count, unexcused.late());
        return new Missing(count - late, late);
    }
}
