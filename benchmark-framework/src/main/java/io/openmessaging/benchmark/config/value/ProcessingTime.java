package io.openmessaging.benchmark.config.value;

import java.util.Locale;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How long a consumer works on one message.
 *
 * @param spread for {@code UNIFORM}, half the range as a share of the mean; for {@code LOG_NORMAL}, the logarithm's deviation
 */
public record ProcessingTime(Shape shape, double meanNanos, double spread) {
    private static final String TIME = "(\\d{1,9}(?:\\.\\d{1,9})? ?(?:us|µs|ms|s))";
    private static final Pattern FIXED = Pattern.compile(TIME);
    private static final Pattern RANGE = Pattern.compile(TIME + " ?- ?" + TIME);
    private static final Pattern EXPONENTIAL = Pattern.compile("exponential " + TIME);
    private static final Pattern PERCENTILES = Pattern.compile("p50 " + TIME + ",? p99 " + TIME);

    private static final double NORMAL_P99 = 2.3263478740408408;
    private static final double LONGEST_NANOS = 60e9;

    /** With a longer tail, the mean would lie in draws too rare for a run to meet. */
    private static final double MOST_P99_OVER_P50 = 1000;

    /** The distribution that each message's time is drawn from. */
    public enum Shape {
        FIXED,
        UNIFORM,
        EXPONENTIAL,
        LOG_NORMAL
    }

    /** Throws an {@link IllegalArgumentException} with the cause and the fix. */
    public static ProcessingTime parse(String written) {
        String text = written.strip().replaceAll("\\s+", " ").toLowerCase(Locale.ROOT);
        if (FIXED.matcher(text).matches()) {
            return new ProcessingTime(Shape.FIXED, nanos(text), 0);
        }
        Matcher exponential = EXPONENTIAL.matcher(text);
        if (exponential.matches()) {
            return new ProcessingTime(Shape.EXPONENTIAL, nanos(exponential.group(1)), 0);
        }
        Matcher range = RANGE.matcher(text);
        if (range.matches()) {
            return uniform(nanos(range.group(1)), nanos(range.group(2)));
        }
        Matcher percentiles = PERCENTILES.matcher(text);
        if (percentiles.matches()) {
            return logNormal(nanos(percentiles.group(1)), nanos(percentiles.group(2)));
        }
        throw new IllegalArgumentException(
                "'" + written
                        + "' is not a time or a distribution; write it like 5ms, 200us, 2ms-8ms, exponential 5ms, or p50 2ms p99 40ms");
    }

    private static ProcessingTime uniform(double least, double most) {
        if (most <= least) {
            throw new IllegalArgumentException("the range is empty; write the shorter time first");
        }
        return new ProcessingTime(Shape.UNIFORM, (least + most) / 2, (most - least) / (most + least));
    }

    private static ProcessingTime logNormal(double p50, double p99) {
        if (p99 <= p50 || p99 > MOST_P99_OVER_P50 * p50) {
            throw new IllegalArgumentException("write a p99 above the p50, and at most 1,000 times as long");
        }
        double deviation = Math.log(p99 / p50) / NORMAL_P99;
        return new ProcessingTime(Shape.LOG_NORMAL, p50 * Math.exp(deviation * deviation / 2), deviation);
    }

    private static double nanos(String time) {
        double unit = time.endsWith("ms") ? 1e6 : time.endsWith("us") || time.endsWith("µs") ? 1e3 : 1e9;
        double nanos = Double.parseDouble(time.replaceAll("[^\\d.]", "")) * unit;
        if (nanos > LONGEST_NANOS) {
            throw new IllegalArgumentException(time + " for one message is too long; write 60s or less");
        }
        return nanos;
    }

    public long drawNanos(RandomGenerator random) {
        return Math.round(meanNanos
                * switch (shape) {
                    case FIXED -> 1;
                    case UNIFORM -> 1 + spread * random.nextDouble(-1, 1);
                    case EXPONENTIAL -> random.nextExponential();
                    case LOG_NORMAL -> Math.exp(spread * (random.nextGaussian() - spread / 2));
                });
    }
}
