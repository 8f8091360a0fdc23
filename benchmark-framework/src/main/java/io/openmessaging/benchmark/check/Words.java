package io.openmessaging.benchmark.check;

import java.util.Locale;

/** Numbers as they stand in a check's detail. */
final class Words {
    private Words() {}

    static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    /** Three significant digits or more, without an exponent. */
    static String number(double value) {
        double size = Math.abs(value);
        return String.format(Locale.ROOT, size >= 100 ? "%,.0f" : size >= 10 ? "%.1f" : "%.2f", value);
    }

    /** Rounded down, so that a share just under a limit does not read as the limit. */
    static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", Math.floor(share * 1000 + 1e-6) / 10)
                .replace(".0%", "%");
    }
}
