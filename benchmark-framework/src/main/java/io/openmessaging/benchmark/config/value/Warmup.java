package io.openmessaging.benchmark.config.value;

import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;

/**
 * The unmeasured load before a test: for a stated time, or until all is steady.
 *
 * @param stated zero when it is automatic, or when there is none
 */
public record Warmup(boolean automatic, Duration stated) {
    public static final String KEY = "warmupDuration";
    public static final String AUTO = "auto";

    /** An automatic warm-up gives up after this. */
    public static final Duration LIMIT = Duration.ofMinutes(3);

    /** Reads resolved keys. */
    public static Warmup of(Settings keys) {
        String text = keys.text(KEY).orElse("0");
        return text.equals(AUTO) ? new Warmup(true, Duration.ZERO) : new Warmup(false, Quantities.duration(text));
    }

    public boolean isNone() {
        return !automatic && stated.isZero();
    }
}
