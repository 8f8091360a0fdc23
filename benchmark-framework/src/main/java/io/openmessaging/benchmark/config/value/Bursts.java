package io.openmessaging.benchmark.config.value;

import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.TypedKey;
import java.time.Duration;
import java.util.List;

/**
 * A cycle that starts with a burst, and whose mean rate is the one that was asked for. "Mean time" is the time that
 * the mean rate would take to send as much: it runs fast in a burst and slowly after it, and is level again at the
 * cycle's end.
 *
 * @param times the rate in a burst over the rate between bursts
 */
public record Bursts(long everyNanos, long forNanos, double times) {
    public static final TypedKey<Duration> EVERY =
            Key.duration("every", "From one burst's start to the next, in whole seconds.");
    public static final TypedKey<Duration> FOR = Key.duration("for", "The length of a burst.");
    public static final TypedKey<Double> TIMES = Key.number(
                    "times", "The rate in a burst over the rate between bursts.")
            .between(1, 1_000_000);

    public static final List<Key> KEYS = List.of(EVERY, FOR, TIMES);

    public static Bursts of(Settings keys) {
        return new Bursts(keys.get(EVERY).toNanos(), keys.get(FOR).toNanos(), keys.get(TIMES));
    }

    /** Times count from the first burst. Before it the rate is the mean. */
    public double meanTimeOf(double nanos) {
        return stretch(nanos, (double) forNanos, times * base(), base());
    }

    /** The inverse of {@link #meanTimeOf}. */
    public double timeOf(double meanNanos) {
        return stretch(meanNanos, forNanos * times * base(), 1 / (times * base()), 1 / base());
    }

    /** The rate between bursts, as a share of the mean. */
    private double base() {
        return everyNanos / (everyNanos + (times - 1) * forNanos);
    }

    private double stretch(double nanos, double burst, double inBurst, double afterBurst) {
        if (nanos <= 0 || Double.isInfinite(nanos)) {
            return nanos;
        }
        double cycleStart = Math.floor(nanos / everyNanos) * everyNanos;
        double within = nanos - cycleStart;
        return cycleStart + Math.min(within, burst) * inBurst + Math.max(0, within - burst) * afterBurst;
    }
}
