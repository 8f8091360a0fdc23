package io.openmessaging.benchmark.report;

import java.util.Locale;
import java.util.regex.Pattern;

/** Numbers and users' words, made fit to be shown under any locale. */
public final class Text {
    /** Stands for a figure with no samples, which is not the same as 0. */
    public static final String ABSENT = "-";

    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]+");

    private Text() {}

    /** One line without the codes that move a cursor or reorder text. */
    public static String plain(String text) {
        return CONTROLS.matcher(text).replaceAll(" ");
    }

    /** At least three significant digits, with thousands grouped. */
    public static String number(double value) {
        double size = Math.abs(value);
        int decimals = size == 0 || size >= 99.95 ? 0 : Math.min(6, 2 - (int) Math.floor(Math.log10(size / 0.9995)));
        return String.format(Locale.ROOT, "%,." + decimals + "f", value);
    }

    static String shortened(String text, int length) {
        return text.codePointCount(0, text.length()) <= length
                ? text
                : text.substring(0, text.offsetByCodePoints(0, Math.max(0, length - 3))) + "...";
    }
}
