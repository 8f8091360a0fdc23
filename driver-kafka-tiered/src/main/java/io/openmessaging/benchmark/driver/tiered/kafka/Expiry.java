package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.storage.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.OffsetSpec;

/** Has retention remove all that has been written so far, and times how long its objects take to go. */
final class Expiry implements BackgroundStep.Step {
    private final Dialect dialect;
    private final TieredTopics topics;
    private final StoredObjects objects;
    private final BrokerTotals brokers;

    Expiry(Dialect dialect, TieredTopics topics, StoredObjects objects, BrokerTotals brokers) {
        this.dialect = dialect;
        this.topics = topics;
        this.objects = objects;
        this.brokers = brokers;
    }

    @Override
    public List<Progress.Figure> carryOut(BackgroundStep wait) throws InterruptedException {
        Offsets ends = topics.offsets(OffsetSpec.latest());
        long messages = topics.offsets(OffsetSpec.earliest()).shortOf(ends);
        Set<String> doomed = objects.below(ends);
        Map<String, String> keepNothing = Map.of("retention.ms", "1", dialect.localMillis, "1");

        long began = System.nanoTime();
        topics.override(keepNothing);
        wait.until(() -> look(ends, doomed));
        double seconds = (System.nanoTime() - began) / 1e9;
        topics.restore(keepNothing.keySet());

        List<Progress.Figure> figures = new ArrayList<>(List.of(
                new Progress.Figure("expire.seconds", "s", seconds),
                new Progress.Figure("expire.messages", "msg", (double) messages)));
        if (!doomed.isEmpty()) {
            figures.add(new Progress.Figure("expire.objects.count", "objects", doomed.size()));
            figures.add(new Progress.Figure("expire.objects.rate", "objects/s", doomed.size() / seconds));
        }
        return figures;
    }

    private Progress look(Offsets ends, Set<String> doomed) throws InterruptedException {
        long messages = topics.offsets(OffsetSpec.earliest()).shortOf(ends);
        Duration pause = topics.timers().longestPause();
        try {
            long left = doomed.isEmpty()
                    ? 0
                    : objects.below(ends).stream().filter(doomed::contains).count();
            return Progress.waiting(messages + left, pause, StallCauses.ofStalledExpiry(messages, left, brokers));
        } catch (StoredObjects.Unlistable e) {
            return Progress.waiting(messages + doomed.size(), pause, BenchmarkException.describe(e));
        }
    }
}
