package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.config.ConsumerGroup;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import java.time.Duration;
import java.util.stream.Stream;

/** Whether a warm-up has left a queue in one stream or one of its groups, which the run's totals may not show. */
final class StreamQueue {
    private static final double QUEUE_SECONDS = 0.1;
    private static final double NEVER_IDLE_PERCENT = 99;

    private final Workload stream;
    private final double rate;
    private final double intervalSeconds;
    private Metrics latest = new Metrics();
    private double unfinished;
    private double fastestSeconds = Double.POSITIVE_INFINITY;

    StreamQueue(Workload stream, double rate, Duration interval, long startNanos) {
        this.stream = stream;
        this.rate = rate;
        this.intervalSeconds = interval.toNanos() / 1e9;
        this.unfinished = -rate * startNanos / 1e9;
    }

    void add(Interval whole) {
        latest = stream.streamName().map(whole.streams()::get).orElse(whole).metrics();
        unfinished += rate * intervalSeconds
                + latest.counter(Names.ABOVE_MEAN)
                - latest.sum(Names.ACKNOWLEDGED, Names.FAILED, Names.ABORTED);
        Stream.concat(latest.histogram(Names.PUBLISH).stream(), latest.endToEnd().stream())
                .mapToDouble(micros -> micros.getValueAtPercentile(50) / 1e6)
                .max()
                .ifPresent(slowest -> fastestSeconds = Math.min(fastestSeconds, slowest));
    }

    /** The load has stopped, and its queue has gone. */
    void restart() {
        unfinished = 0;
        latest = new Metrics();
    }

    boolean isLeft() {
        double underWaySeconds = 2 * fastestSeconds;
        double unread = gauge(Names.BACKLOG) / Math.max(1, stream.messaging().readingSubscriptions());
        return isQueue(unfinished + unread, underWaySeconds)
                || stream.messaging().groupsApart().stream()
                        .map(ConsumerGroup::source)
                        // Even the first latencies of a group that is never idle hold its queue.
                        .anyMatch(group -> isQueue(
                                gauge(Names.BACKLOG + group),
                                gauge(Names.BUSIEST_CONSUMER + group) >= NEVER_IDLE_PERCENT ? 0 : underWaySeconds));
    }

    private boolean isQueue(double messages, double underWaySeconds) {
        return messages > 1 + rate * (QUEUE_SECONDS + underWaySeconds);
    }

    private double gauge(String name) {
        return latest.gauges().getOrDefault(name, 0.0);
    }
}
