package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.TypedKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** A rate that changes over time in steps and ramps, and the arithmetic between times and message counts. */
public final class RateSchedule {
    private final List<Stretch> stretches = new ArrayList<>();

    /** The changes are in order of time. */
    public RateSchedule(double firstRate, List<Change> changes) {
        double from = 0;
        double rate = firstRate;
        double messages = 0;
        for (Change change : changes) {
            double seconds = change.atNanos() / 1e9 - from;
            if (seconds > 0) {
                Stretch stretch =
                        new Stretch(from, messages, rate, change.ramp() ? (change.rate() - rate) / seconds : 0);
                stretches.add(stretch);
                from = change.atNanos() / 1e9;
                messages = stretch.messagesBy(from);
            }
            rate = change.rate();
        }
        stretches.add(new Stretch(from, messages, rate, 0));
    }

    /** The area under the rate, from the start. */
    public double messagesBy(long nanos) {
        return last(Stretch::fromSeconds, nanos / 1e9).messagesBy(nanos / 1e9);
    }

    public double meanRate(long fromNanos, long untilNanos) {
        Stretch first = last(Stretch::fromSeconds, fromNanos / 1e9);
        // Within one step it is exact, where the difference of two areas is not.
        return first.slope() == 0 && first.equals(last(Stretch::fromSeconds, (untilNanos - 1) / 1e9))
                ? first.rate()
                : (messagesBy(untilNanos) - messagesBy(fromNanos)) * 1e9 / (untilNanos - fromNanos);
    }

    /** At a step, the rate after it. */
    public double rateAt(long nanos) {
        Stretch stretch = last(Stretch::fromSeconds, nanos / 1e9);
        return stretch.rate() + stretch.slope() * (nanos / 1e9 - stretch.fromSeconds());
    }

    /** When a message is due; infinite when the rate has fallen to 0 for good. */
    public double nanosOf(double message) {
        Stretch stretch = last(Stretch::messagesBefore, message);
        double left = message - stretch.messagesBefore();
        if (stretch.rate() == 0 && stretch.slope() == 0) {
            return Double.POSITIVE_INFINITY;
        }
        // This form of the quadratic's root stays exact as the slope goes to 0.
        double seconds = left == 0
                ? 0
                : 2
                        * left
                        / (stretch.rate()
                                + Math.sqrt(Math.max(0, stretch.rate() * stretch.rate() + 2 * stretch.slope() * left)));
        return (stretch.fromSeconds() + seconds) * 1e9;
    }

    private Stretch last(ToDoubleFunction<Stretch> start, double position) {
        int low = 0;
        for (int high = stretches.size(); high - low > 1; ) {
            int middle = (low + high) >>> 1;
            if (start.applyAsDouble(stretches.get(middle)) <= position) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return stretches.get(low);
    }

    /**
     * From its time on, this is the rate. A ramp gets there in a straight line from the change before.
     *
     * @param streams each stream's part of the rate; empty where they keep the shares that they were written with
     */
    public record Change(long atNanos, double rate, boolean ramp, Map<String, Double> streams) {
        private static final TypedKey<Duration> AT = Key.duration("at", "Since the start of the measured time.");
        private static final TypedKey<String> RATE = Key.text("rate", "Messages or bytes a second; 0 pauses.");
        private static final TypedKey<Boolean> RAMP = Key.flag(
                "ramp", "Reach the rate at that time in a straight line from the entry before, and not in a step.");
        private static final TypedKey<Double> SCALE = Key.number(
                        "scale", "In place of `rate`: so many times `producerRate`.")
                .between(0, 1_000_000);
        private static final TypedKey<Double> OWN_RATE =
                Key.number("rate", "Messages a second.").between(0, 9_999_999);
        public static final TypedKey<Map<String, Settings>> STREAMS = Key.namedSections(
                StreamKeys.STREAMS, "The streams that have a rate of their own, and not `scale`.", List.of(OWN_RATE));
        static final List<Key> KEYS = List.of(AT, RATE, SCALE, STREAMS, RAMP);

        public Change(long atNanos, double rate, boolean ramp) {
            this(atNanos, rate, ramp, Map.of());
        }

        /** The keys are those of a workload, of one of its streams, or of their sum. */
        static Change of(Settings entry, Settings keys) {
            Map<String, Double> streams = new LinkedHashMap<>();
            if (entry.has(STREAMS.name())) {
                keys.section(StreamKeys.STREAMS)
                        .asMap()
                        .keySet()
                        .forEach(name -> streams.put(name, rateOf(entry, StreamKeys.ofStream(keys, name))));
            }
            return new Change(
                    entry.get(AT).toNanos(),
                    streams.values().stream().reduce(Double::sum).orElseGet(() -> rateOf(entry, keys)),
                    entry.find(RAMP).orElse(false),
                    streams);
        }

        private static double rateOf(Settings entry, Settings keys) {
            RateScale scale = RateScale.of(keys);
            return keys.text(StreamKeys.OWN_NAME)
                    .flatMap(name -> entry.section(STREAMS.name()).section(name).find(OWN_RATE))
                    .map(scale::times)
                    .or(() -> entry.find(SCALE).map(factor -> factor * scale.writtenRate()))
                    .orElseGet(() -> scale.times(Double.parseDouble(entry.get(RATE))));
        }

        public Change later(long nanos) {
            return new Change(atNanos + nanos, rate, ramp, streams);
        }
    }

    private record Stretch(double fromSeconds, double messagesBefore, double rate, double slope) {
        double messagesBy(double seconds) {
            double elapsed = seconds - fromSeconds;
            return messagesBefore + (rate + slope * elapsed / 2) * elapsed;
        }
    }
}
