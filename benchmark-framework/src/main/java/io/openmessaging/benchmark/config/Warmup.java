package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Quantities;
import io.openmessaging.benchmark.spi.Settings;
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

    /** Gives the written value its one spelling, or reports and removes it. */
    static void resolve(Draft draft) {
        String text = draft.values().text(KEY).map(Values::trim).orElse(null);
        if (text == null) {
            return;
        }
        try {
            draft.put(KEY, text.equalsIgnoreCase(AUTO) ? AUTO : Values.parse(Key.of(KEY, Key.Type.DURATION, ""), text));
            draft.requireOnGrid(KEY, of(draft.values()).stated());
        } catch (IllegalArgumentException e) {
            draft.error(KEY, KEY + ": " + e.getMessage() + "; auto works too");
            draft.remove(KEY);
        }
    }
}
