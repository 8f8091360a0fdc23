package io.openmessaging.benchmark.config.value;

import io.openmessaging.benchmark.spi.Settings;
import java.util.Optional;

/**
 * What an hour of the system under test costs.
 *
 * @param perHour after any discount
 * @param currency empty when it was not named
 * @param source where the price comes from, in words for the report
 */
public record Price(double perHour, String currency, String source) {
    /** The workload key that {@code --price-per-hour} sets. */
    public static final String KEY = "pricePerHour";

    /** The price that was given when the run was made. */
    public static Optional<Price> givenIn(Settings workload) {
        return workload.number(KEY).map(perHour -> new Price(perHour, "", "given with the run"));
    }
}
