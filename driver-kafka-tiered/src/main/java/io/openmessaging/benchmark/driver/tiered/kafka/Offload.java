package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.driver.kafka.jmx.BrokerTotals;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Better;
import io.openmessaging.benchmark.spi.storage.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.OffsetSpec;

/** Waits until all that has been written so far is only in the store. */
final class Offload implements BackgroundStep.Step {
    private static final Metric SECONDS = Metric.of("offload.seconds", "s", Better.LOWER, "time to offload");
    private final TieredFile file;
    private final TieredTopics topics;
    private final BrokerTotals brokers;
    private volatile LongFunction<Optional<RemoteReadsCheck>> reads = backlog -> Optional.empty();
    private volatile Offsets covered = new Offsets(Map.of());

    Offload(TieredFile file, TieredTopics topics, BrokerTotals brokers) {
        this.file = file;
        this.topics = topics;
        this.brokers = brokers;
    }

    /** What is known by now of the read of so many messages. Empty until the wait is over. */
    Optional<RemoteReadsCheck> reads(long backlog) {
        return reads.apply(backlog);
    }

    /** The end offsets noted when the wait began. What is written later may still be local when it is read. */
    Offsets covered() {
        return covered;
    }

    @Override
    public List<Progress.Figure> carryOut(BackgroundStep wait) throws InterruptedException {
        long began = System.nanoTime();
        Offsets ends = topics.offsets(OffsetSpec.latest());
        covered = ends;
        topics.readTimers();
        boolean byOffsets = file.dialect().tellsOffsets();
        Map<String, String> eviction = file.forcesOffload() ? file.dialect().evictAll() : Map.of();
        List<Progress.Figure> figures = new ArrayList<>();

        topics.override(eviction);
        if (byOffsets && file.waitsForOffload()) {
            wait.until(() -> look(ends));
            figures.add(new Progress.Figure(SECONDS, (System.nanoTime() - began) / 1e9));
        }
        Duration left = file.minWait().minusNanos(System.nanoTime() - began);
        wait.idle(left.isNegative() ? Duration.ZERO : left);
        // Left in place, it would roll tiny segments beside the read that is to be timed.
        topics.restore(eviction.keySet());

        Long local = byOffsets ? topics.offsets(OffsetSpec.earliestLocal()).shortOf(ends) : null;
        if (local != null && local == 0) {
            figures.addAll(FirstReads.measure(file, topics.offsets(OffsetSpec.earliest()), ends));
        }
        Supplier<Optional<BrokerTotals.Increase>> remote = brokers.fromNow(RemoteMetrics.FETCHED_BYTES);
        reads = backlog ->
                Optional.of(new RemoteReadsCheck(ends.sum(), local, remote.get().orElse(null), backlog));
        return figures;
    }

    /** An upload alone proves nothing: a segment that is in the store is still read from disk while it is there. */
    private Progress look(Offsets ends) throws InterruptedException {
        long local = topics.offsets(OffsetSpec.earliestLocal()).shortOf(ends);
        long unsent = Math.min(
                local, topics.uploaded().map(next -> next.shortOf(ends)).orElse(local));
        return Progress.waiting(
                local + unsent,
                topics.timers().longestPause(),
                StallCauses.ofStalledOffload(local, unsent, file, brokers, topics.timers()));
    }
}
