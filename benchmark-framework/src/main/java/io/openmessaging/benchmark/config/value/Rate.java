package io.openmessaging.benchmark.config.value;

import io.openmessaging.benchmark.text.Quantities;

/** What {@code producerRate} asks for. The rate is over all topics and workers, and 0 unless the kind is fixed. */
public record Rate(Kind kind, double perSecond) {
    public static final Rate FLAT_OUT = new Rate(Kind.FLAT_OUT, 0);
    public static final Rate SEARCH = new Rate(Kind.SEARCH, 0);

    /** OMB's files say "flat out" with a rate of this or more. */
    private static final double FLAT_OUT_FROM = 10_000_000;

    /** How the rate is chosen. */
    public enum Kind {
        FIXED,
        FLAT_OUT,
        SEARCH
    }

    public static Rate fixed(double perSecond) {
        return new Rate(Kind.FIXED, perSecond);
    }

    public static Rate parse(String text) {
        if (text.strip().equalsIgnoreCase("max")) {
            return FLAT_OUT;
        }
        double perSecond = Quantities.number(text).doubleValue();
        if (perSecond <= 0) {
            return SEARCH;
        }
        return perSecond >= FLAT_OUT_FROM ? FLAT_OUT : fixed(perSecond);
    }
}
