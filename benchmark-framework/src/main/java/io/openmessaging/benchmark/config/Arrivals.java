package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.config.value.Bursts;
import io.openmessaging.benchmark.spi.Settings;
import org.jspecify.annotations.Nullable;

/** How messages are spread over time, around their mean rate. */
public record Arrivals(boolean poisson, @Nullable Bursts bursts) {
    public static final Arrivals EVEN = new Arrivals(false, null);

    static final String POISSON = "poisson";

    static Arrivals of(Settings keys) {
        String bursts = MessagingKeys.BURSTS.name();
        return new Arrivals(
                keys.text(MessagingKeys.ARRIVALS.name()).filter(POISSON::equals).isPresent(),
                keys.has(bursts) ? Bursts.of(keys.section(bursts)) : null);
    }

    /** The whole seconds after which the rate repeats: 1 without bursts. */
    public int cycleSeconds() {
        return bursts == null ? 1 : Math.toIntExact(bursts.everyNanos() / 1_000_000_000);
    }
}
