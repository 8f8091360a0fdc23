package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.spi.Check;
import java.util.Locale;

/** How a verdict looks. Each has a sign as well as a colour. */
enum Tone {
    GOOD,
    UNSURE,
    WARN,
    BAD;

    static Tone of(Check.Verdict verdict) {
        return switch (verdict) {
            case PASS -> GOOD;
            case UNKNOWN -> UNSURE;
            case WARN -> WARN;
            case FAIL -> BAD;
        };
    }

    String style() {
        return name().toLowerCase(Locale.ROOT);
    }
}
