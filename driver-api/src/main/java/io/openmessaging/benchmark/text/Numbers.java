package io.openmessaging.benchmark.text;

import java.math.BigDecimal;
import java.util.Locale;

/** Numbers as people read them, the same under any locale. None has an exponent. */
public final class Numbers {
    private static final int MAX_DECIMALS = 6;

    private Numbers() {}

    /** At least three significant digits, with thousands grouped. */
    public static String number(double value) {
        double size = Math.abs(value);
        int decimals = size == 0 || size >= 99.95 ? 0 : 2 - (int) Math.floor(Math.log10(size / 0.9995));
        return fixed(value, Math.min(MAX_DECIMALS, decimals));
    }

    public static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    /** More digits near 1, where a verdict turns, so that an interval agrees with its verdict. */
    public static String ratio(double ratio) {
        return ratio != 1 && Math.abs(ratio - 1) < 0.01 ? fixed(ratio, 4) : number(ratio);
    }

    /** Of a share from 0 to 1. Rounded down, so that a share just under a limit does not read as the limit. */
    public static String percent(double share) {
        return exact(Math.floor(share * 1000 + 1e-6) / 10) + "%";
    }

    /** Of a value from 0 to 100, rounded down likewise. */
    public static String wholePercent(double percent) {
        return (long) Math.floor(percent + 1e-6) + "%";
    }

    /** Every digit and no grouping, for text that is read back. */
    public static String exact(double value) {
        return Double.isFinite(value) ? exact(BigDecimal.valueOf(value)) : Double.toString(value);
    }

    public static String exact(BigDecimal value) {
        return value.stripTrailingZeros().toPlainString();
    }

    private static String fixed(double value, int decimals) {
        return String.format(Locale.ROOT, "%,." + decimals + "f", value);
    }
}
