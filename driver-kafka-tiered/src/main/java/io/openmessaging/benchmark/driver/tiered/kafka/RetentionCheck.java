package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.driver.kafka.jmx.BrokerTotals;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.text.Numbers;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import org.apache.kafka.clients.admin.OffsetSpec;

/** Whether what retention took out of the log has also left the store. */
final class RetentionCheck {
    private static final String NAME = "retention";

    /** A broker moves the log's start first, and deletes the objects then. */
    private static final Duration GRACE = Duration.ofSeconds(6);

    private static final long POLL_MILLIS = 250;

    private final TieredTopics topics;
    private final StoredObjects objects;
    private final BrokerTotals brokers;

    RetentionCheck(TieredTopics topics, StoredObjects objects, BrokerTotals brokers) {
        this.topics = topics;
        this.objects = objects;
        this.brokers = brokers;
    }

    Check judge() {
        try {
            Offsets starts = topics.offsets(OffsetSpec.earliest());
            if (starts.sum() == 0) {
                return Check.warn(NAME, "retention removed nothing; run for longer, or lower it or segment.bytes");
            }
            return judge(starts.sum(), lingering(starts), objects.seenAny(), brokers);
        } catch (BenchmarkException e) {
            return Check.unknown(NAME, BenchmarkException.describe(e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Check.unknown(NAME, "the run was stopped");
        }
    }

    /** {@code listed} is whether the run's objects were ever seen in the store. */
    static Check judge(long messages, int lingering, boolean listed, BrokerTotals brokers) {
        String removed = "retention removed " + Numbers.count(messages) + " messages";
        long errors = brokers.total(RemoteMetrics.DELETE_ERRORS);
        String failed = errors == 0 ? "" : "; " + Numbers.count(errors) + " deletes failed, see the brokers' logs";
        if (lingering > 0) {
            return Check.fail(
                    NAME,
                    removed + ", but " + Numbers.count(lingering) + " of their objects were still in the store "
                            + Quantities.format(GRACE) + " later" + failed);
        }
        if (listed) {
            return Check.pass(NAME, removed + ", and a listing shows none of their objects" + failed);
        }
        long deletes = brokers.total(RemoteMetrics.DELETES);
        return Check.unknown(
                NAME,
                removed + (deletes > 0 ? " and the brokers report " + Numbers.count(deletes) + " deletes" : "") + failed
                        + "; to see that the objects go, give the brokers' bucket and prefix under store:");
    }

    private int lingering(Offsets starts) throws InterruptedException {
        long deadline = System.nanoTime() + GRACE.toNanos();
        int left = objects.below(starts).size();
        while (left > 0 && System.nanoTime() - deadline < 0) {
            Thread.sleep(POLL_MILLIS);
            left = objects.below(starts).size();
        }
        return left;
    }
}
