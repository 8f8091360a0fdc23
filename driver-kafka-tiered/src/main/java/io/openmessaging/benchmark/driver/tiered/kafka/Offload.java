package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.spi.storage.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.jspecify.annotations.Nullable;

/** Waits until all that has been written so far is only in the store. */
final class Offload implements BackgroundStep.Step {
    private final TieredFile file;
    private final TieredTopics topics;
    private final BrokerTotals brokers;
    private volatile @Nullable Coldness coldness;
    private volatile Offsets covered = new Offsets(Map.of());

    /**
     * Where the data stood when the consumers were let go.
     *
     * @param written the messages up to the end offsets noted when the wait began
     * @param local those of them still on their leaders' disks; empty when offsets do not show it
     */
    record Coldness(long written, OptionalLong local) {}

    Offload(TieredFile file, TieredTopics topics, BrokerTotals brokers) {
        this.file = file;
        this.topics = topics;
        this.brokers = brokers;
    }

    /** Empty until the wait is over. */
    Optional<Coldness> coldness() {
        return Optional.ofNullable(coldness);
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
            figures.add(new Progress.Figure("offload.seconds", "s", (System.nanoTime() - began) / 1e9));
        }
        Duration left = file.minWait().minusNanos(System.nanoTime() - began);
        wait.idle(left.isNegative() ? Duration.ZERO : left);
        // Left in place, it would roll tiny segments beside the read that is to be timed.
        topics.restore(eviction.keySet());

        OptionalLong local = byOffsets
                ? OptionalLong.of(topics.offsets(OffsetSpec.earliestLocal()).shortOf(ends))
                : OptionalLong.empty();
        if (local.equals(OptionalLong.of(0))) {
            figures.addAll(FirstReads.measure(file, topics.offsets(OffsetSpec.earliest()), ends));
        }
        brokers.readBegins();
        coldness = new Coldness(ends.sum(), local);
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
