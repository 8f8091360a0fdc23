package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.driver.kafka.jmx.BrokerTotals;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Metric.Better;
import io.openmessaging.benchmark.spi.storage.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.OffsetSpec;

/** Has retention remove all that has been written so far, and times how long its objects take to go. */
final class Expiry implements BackgroundStep.Step {
    private static final Metric SECONDS = Metric.of("expire.seconds", "s", Better.LOWER, "time to expire");
    private static final Metric MESSAGES = Metric.of("expire.messages", "msg", Better.HIGHER, "expired messages");
    private static final Metric OBJECTS =
            Metric.of("expire.objects.count", "objects", Better.HIGHER, "expired objects");
    private static final Metric OBJECT_RATE =
            Metric.of("expire.objects.rate", "objects/s", Better.HIGHER, "rate of expiry");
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

        List<Progress.Figure> figures = new ArrayList<>(
                List.of(new Progress.Figure(SECONDS, seconds), new Progress.Figure(MESSAGES, (double) messages)));
        if (!doomed.isEmpty()) {
            figures.add(new Progress.Figure(OBJECTS, doomed.size()));
            figures.add(new Progress.Figure(OBJECT_RATE, doomed.size() / seconds));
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
