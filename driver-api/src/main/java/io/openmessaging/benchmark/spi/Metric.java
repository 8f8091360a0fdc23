package io.openmessaging.benchmark.spi;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a metric means. Whoever reports it declares it, once, and the declaration is saved with the result. The figures
 * that are derived from it, such as percentiles, rates and the forms with a source, inherit the declaration.
 *
 * @param words fit for the middle of a sentence, such as "end-to-end latency"; for a counter {@code x.bytes},
 *     {@code x.messages} or {@code x.operations}, the activity, which "throughput" or "rate" then follows
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Metric(
        String name,
        String unit,
        Better better,
        String words,
        List<Trait> traits,
        @Nullable Symptom symptom) {
    /** Which way a figure is better. */
    public enum Better {
        HIGHER,
        LOWER,
        /** Neither way is, or it is not known which. */
        NEITHER
    }

    /** What the engine and the views do with a metric beyond showing it. */
    public enum Trait {
        /** A histogram of durations. */
        LATENCY,
        /** Of the load itself, and among the few figures that sum a run up. */
        HEADLINE,
        /** It shows what a setting did, as a compression ratio does. The answer has it where the sides differ in it. */
        EXPLAINS,
        /** The latency by which an operation is judged when no figure is named. */
        JUDGED,
        /** Timed from when a message was due, which a run without a schedule cannot do. */
        FROM_DUE_TIME,
        /** It depends on the consumers keeping up. */
        OF_CONSUMERS,
        /** A count of sends, or a time from them, which says nothing where a prefill is only read. */
        OF_SENDS,
        OF_DRAIN,
        /** It rests on the rate that a search found, where there was one. */
        OF_CAPACITY,
        /** Work against what it costs, by which even two systems are ranked. */
        OF_PRICE,
        /** The load's throughput, or what follows from it. On a counter, it holds for the rate. */
        THROUGHPUT,
        /** A counter summed over all the brokers, which covers only the time in {@link #BROKERS_WATCHED}. */
        BROKER_SUM,
        /** Worked out from other figures and the system's layout, and not counted where it happened. */
        DERIVED,
        /** A counter {@code x.bytes} of what was fetched to serve a drain. It also gives {@code x.perByteConsumed}. */
        FETCHED
    }

    /**
     * How a gauge shows a bottleneck.
     *
     * @param limit as the verdict names it: {@code quota}, {@code broker-cpu}, {@code broker-threads} and so on
     * @param what the resource, with {@code %s} for the gauge's source: "%s's network threads"
     * @param reading the figure in words, with {@code %s} for its value: "%s busy"
     * @param windowSeconds for a quota, the time over which the system averages the use of it
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Symptom(
            String limit,
            Scale scale,
            String what,
            String reading,
            @Nullable Integer windowSeconds) {
        /** What the gauge measures, which says from where on it is a sign. */
        public enum Scale {
            BUSY_PERCENT,
            IDLE_PERCENT,
            PAUSED_PERCENT,
            HELD_BACK_MS
        }
    }

    /** Report it with each complete set of {@link Trait#BROKER_SUM}s: the time that they cover. */
    public static final Metric BROKERS_WATCHED = of(
                    "broker.watchedNanos", "ns", Better.NEITHER, "time that the brokers were watched")
            .with(Trait.BROKER_SUM);

    /** The CPU time of all the brokers, from which the engine derives their cores and their cost a message. */
    public static final Metric BROKERS_CPU =
            of("broker.cpuNanos", "ns", Better.LOWER, "broker CPU time").with(Trait.BROKER_SUM);

    /** A counter, a gauge or a single figure. */
    public static Metric of(String name, String unit, Better better, String words) {
        return new Metric(name, unit, better, words, List.of(), null);
    }

    public static Metric latency(String name, String words) {
        return of(name, "ms", Better.LOWER, words).with(Trait.LATENCY);
    }

    public Metric with(Trait... more) {
        List<Trait> all =
                Stream.concat(traits.stream(), Stream.of(more)).distinct().toList();
        return new Metric(name, unit, better, words, all, symptom);
    }

    public Metric showing(String limit, Symptom.Scale scale, String what, String reading) {
        return new Metric(name, unit, better, words, traits, new Symptom(limit, scale, what, reading, null));
    }

    /** Shows a quota that the system averages over a window, so that a shorter time can run above or below it. */
    public Metric showingQuota(String what, int windowSeconds) {
        String reading = "requests were held back %s ms on average";
        return new Metric(
                name,
                unit,
                better,
                words,
                traits,
                new Symptom("quota", Symptom.Scale.HELD_BACK_MS, what, reading, windowSeconds));
    }

    /** The same metric of one host, disk or group. */
    public Metric at(String source) {
        return named(name + "@" + source);
    }

    public Metric named(String other) {
        return new Metric(other, unit, better, words, traits, symptom);
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }
}
