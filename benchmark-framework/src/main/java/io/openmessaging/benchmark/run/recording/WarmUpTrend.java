package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Tally;
import io.openmessaging.benchmark.probe.Compilers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** What the latest seconds of a warm-up say: whether it is steady, and whether it has left a queue. */
final class WarmUpTrend {
    /** A system that was steady from the start needs no longer look than this. Any other gets an eighth of its time. */
    private static final int LEAST_WINDOW = 3;

    private static final int WINDOW_DIVISOR = 8;
    private static final int MOST_WINDOW = 10;
    /** Compilers work in bursts, with lulls of a second or two between them. */
    private static final int QUIET_SECONDS = 4;

    private static final double QUIET_PERCENT = 12;

    /** The change between the window's halves that is a trend, and the smaller one that is if it never turns back. */
    private static final double TREND = 1.2;

    private static final double STEADY_TREND = 1.05;
    private static final double KEEPS_UP = 0.97;
    private static final double QUEUE_SECONDS = 0.1;
    private static final Set<String> NOT_OF_THE_SYSTEM = Set.of(Names.LATENESS, Names.SERVICE);

    private final double rate;
    private final double subscriptions;
    private final long intervalsPerSecond;
    private final List<Second> seconds = new ArrayList<>();
    private Tally open = new Tally();
    private long intervals;
    private int restartedAt;
    private double unfinished;
    private double unread;
    private double lowestMs = Double.POSITIVE_INFINITY;

    private record Second(
            double compilerPercent, double owed, double finished, double readShort, Map<String, Double> medianMs) {}

    /** The rate is 0 for flat out. */
    WarmUpTrend(double rate, double subscriptions, Duration interval) {
        this.rate = rate;
        this.subscriptions = subscriptions;
        this.intervalsPerSecond = Duration.ofSeconds(1).dividedBy(interval);
    }

    void add(Interval interval) {
        open.add(interval);
        if (++intervals % intervalsPerSecond != 0) {
            return;
        }
        Metrics metrics = open.metrics();
        Map<String, Double> medians = new HashMap<>();
        metrics.histograms().forEach((name, values) -> {
            if (name.chars().allMatch(Character::isLetter) && !NOT_OF_THE_SYSTEM.contains(name)) {
                medians.put(name, values.getValueAtPercentile(50) / 1e3);
            }
        });
        double finished = (double)
                metrics.sum(Names.ACKNOWLEDGED, Names.FAILED, Names.ABORTED, Names.COMPLETED, Names.OPERATIONS_FAILED);
        double readShort = subscriptions == 0
                ? 0
                : metrics.counter(Names.ACKNOWLEDGED) - (double) metrics.counter(Names.RECEIVED) / subscriptions;
        double owed = rate + metrics.counter(Names.ABOVE_MEAN) - finished;
        seconds.add(new Second(
                Compilers.busyPercent(Figures.summarise(open).values()), owed, finished, readShort, medians));
        unfinished += rate == 0 ? 0 : owed;
        unread += readShort;
        medians.values().stream().max(Double::compare).ifPresent(slowest -> lowestMs = Math.min(lowestMs, slowest));
        open = new Tally();
    }

    /** Nothing is owed for the time before the load. */
    void startsLate(double bySeconds) {
        unfinished -= rate * bySeconds;
    }

    /** The load has stopped, its queue has gone, and it starts again. */
    void restart() {
        restartedAt = seconds.size();
        unfinished = 0;
        unread = 0;
        open = new Tally();
        intervals = 0;
    }

    boolean compilersAreQuiet() {
        return seconds.size() - restartedAt >= window()
                && StatUtils.mean(latest(Math.min(window(), QUIET_SECONDS), Second::compilerPercent)) <= QUIET_PERCENT;
    }

    /** Not merely unknown, as in the first seconds. */
    boolean compilersAreBusy() {
        return seconds.size() - restartedAt >= window() && !compilersAreQuiet();
    }

    /** More is outstanding than the pipeline held when it was at its fastest. */
    boolean hasQueue() {
        double perSecond = rate > 0 || seconds.isEmpty() ? rate : StatUtils.mean(latest(1, Second::finished));
        double pipelineSeconds = Double.isInfinite(lowestMs) ? seconds.size() : 2 * lowestMs / 1e3;
        return unfinished + unread > 1 + perSecond * (QUEUE_SECONDS + pipelineSeconds);
    }

    /** Flat out, a latency that rises is only a queue that grows, and it will not stop. */
    boolean isSteady() {
        if (!compilersAreQuiet()) {
            return false;
        }
        double[] finished = latest(window(), Second::finished);
        boolean latencyMoves =
                seconds.get(seconds.size() - 1).medianMs().keySet().stream().anyMatch(this::moves);
        if (rate == 0) {
            return StatUtils.sum(finished) > 0 && !latencyMoves && !rises(finished, 1);
        }
        return !latencyMoves && !fallsBehind(window()) && !hasQueue();
    }

    private boolean moves(String latency) {
        double[] medians = latest(window(), second -> second.medianMs().getOrDefault(latency, Double.NaN));
        double resolutionMs = latency.equals(Names.END_TO_END_BY_TIMESTAMP) ? 1 : 0;
        return rises(reversed(medians), resolutionMs) || (rate > 0 && rises(medians, resolutionMs));
    }

    /** Warm, and yet falling behind at an even pace: more time would only make the queue longer. */
    boolean isSaturated() {
        return compilersAreQuiet()
                && seconds.size() - restartedAt >= MOST_WINDOW
                && fallsBehind(MOST_WINDOW / 2)
                && !rises(latest(MOST_WINDOW, second -> second.finished() - second.readShort()), 1);
    }

    private boolean fallsBehind(int window) {
        double shortfall = StatUtils.sum(latest(window, second -> second.owed() + second.readShort()));
        return rate > 0 && shortfall > 1 + (1 - KEEPS_UP) * rate * window;
    }

    private int window() {
        return Math.max(LEAST_WINDOW, Math.min(MOST_WINDOW, seconds.size() / WINDOW_DIVISOR));
    }

    private double[] latest(int count, ToDoubleFunction<Second> figure) {
        return seconds.subList(seconds.size() - count, seconds.size()).stream()
                .mapToDouble(figure)
                .toArray();
    }

    /** By more than {@code least}, and more than the seconds scatter. A second without a value shows no trend. */
    private static boolean rises(double[] values, double least) {
        int half = values.length / 2;
        double before = StatUtils.percentile(values, 0, half, 50);
        double after = StatUtils.percentile(values, values.length - half, half, 50);
        boolean neverTurns = IntStream.range(1, values.length).allMatch(i -> values[i] > values[i - 1]);
        boolean apart = half > 1 && StatUtils.min(values, values.length - half, half) > StatUtils.max(values, 0, half);
        return after > before + least && (neverTurns ? after > before * STEADY_TREND : apart && after > before * TREND);
    }

    private static double[] reversed(double[] values) {
        return IntStream.range(0, values.length)
                .mapToDouble(i -> values[values.length - 1 - i])
                .toArray();
    }
}
