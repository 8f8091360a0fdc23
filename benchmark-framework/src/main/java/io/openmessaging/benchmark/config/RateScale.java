package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.config.value.Rate;
import io.openmessaging.benchmark.spi.Settings;

/**
 * What {@code scale} does to the producers' rates. The resolved keys keep the rates as they were written.
 *
 * @param factor 1 in a search
 * @param writtenRate the messages a second that a scale of 1 stands for; 0 unless {@code producerRate} is fixed
 */
public record RateScale(double factor, boolean searched, double writtenRate) {
    public static final String SEARCH = "search";

    public static RateScale of(Settings keys) {
        String text = keys.get(MessagingKeys.SCALE);
        boolean searched = text.equals(SEARCH);
        return new RateScale(
                searched ? 1 : Double.parseDouble(text), searched, written(keys).perSecond());
    }

    static Rate rateOf(Settings keys) {
        RateScale scale = of(keys);
        if (scale.searched) {
            return Rate.SEARCH;
        }
        return scale.writtenRate > 0 ? Rate.fixed(scale.times(scale.writtenRate)) : written(keys);
    }

    private static Rate written(Settings keys) {
        return keys.find(MessagingKeys.PRODUCER_RATE).map(Rate::parse).orElse(Rate.SEARCH);
    }

    double times(double rate) {
        return factor * rate;
    }

    /** The scale at which the producers send at this rate. */
    public double at(double rate) {
        return rate / writtenRate;
    }
}
