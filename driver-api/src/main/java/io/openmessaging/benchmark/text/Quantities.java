package io.openmessaging.benchmark.text;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Numbers, sizes and durations as people write them, under any locale. A text that is not understood gives an
 * {@link IllegalArgumentException} whose message has the cause and the fix.
 */
public final class Quantities {
    private static final Pattern AMOUNT =
            Pattern.compile("([+-]?(?:\\d[\\d_]*\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d{1,2})?)\\s*(\\p{L}*)");
    private static final Map<String, Long> MULTIPLES = Map.of("", 1L, "k", 1_000L, "m", 1_000_000L);
    private static final Map<String, Long> BYTES = Map.of(
            "",
            1L,
            "b",
            1L,
            "kb",
            1_000L,
            "mb",
            1_000_000L,
            "gb",
            1_000_000_000L,
            "tb",
            1_000_000_000_000L,
            "kib",
            1L << 10,
            "mib",
            1L << 20,
            "gib",
            1L << 30,
            "tib",
            1L << 40);
    private static final Map<String, Long> MILLIS = Map.of(
            "ms", 1L, "s", 1_000L, "sec", 1_000L, "m", 60_000L, "min", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

    private Quantities() {}

    /** Such as {@code 2.5}, {@code 1_000_000}, {@code 1e6} or {@code 500k}. */
    public static BigDecimal number(String text) {
        return scaled(text, MULTIPLES, "a number, such as 5000, 2.5 or 500k");
    }

    /** As numbers, or else as bytes, or else as milliseconds. Empty unless all are of one of these kinds. */
    public static Optional<List<Double>> amounts(List<String> texts) {
        List<Function<String, Double>> readers = List.of(
                text -> number(text).doubleValue(), text -> (double) bytes(text.replaceFirst("/s$", "")), text ->
                        (double) duration(text).toMillis());
        return readers.stream().flatMap(reader -> read(texts, reader).stream()).findFirst();
    }

    private static Optional<List<Double>> read(List<String> texts, Function<String, Double> reader) {
        try {
            return Optional.of(texts.stream().map(reader).toList());
        } catch (IllegalArgumentException notOfThisKind) {
            return Optional.empty();
        }
    }

    public static long integer(String text) {
        return whole(number(text), text, "number");
    }

    /** Such as {@code 1024}, {@code 200MiB} (2^20) or {@code 100MB} (10^6). */
    public static long bytes(String text) {
        return whole(
                scaled(text, BYTES, "a size, such as 1024, 100MB or 200MiB").setScale(0, RoundingMode.HALF_UP),
                text,
                "number of bytes");
    }

    /** Such as {@code 500ms}, {@code 20s} or {@code 1.5h}. Only zero needs no unit. */
    public static Duration duration(String text) {
        if (text.strip().equals("0")) {
            return Duration.ZERO;
        }
        return Duration.ofMillis(whole(
                scaled(text, MILLIS, "a duration with its unit, such as 20s, 5m or 1h"),
                text,
                "number of milliseconds"));
    }

    public static boolean flag(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new IllegalArgumentException("'" + text + "' is neither true nor false");
        };
    }

    /** The shortest text that {@link #duration} reads back. */
    public static String format(Duration duration) {
        long millis = duration.toMillis();
        if (millis % 1_000 != 0) {
            return millis + "ms";
        }
        if (millis == 0 || millis % 60_000 != 0) {
            return millis / 1_000 + "s";
        }
        return millis % 3_600_000 == 0 ? millis / 3_600_000 + "h" : millis / 60_000 + "m";
    }

    /** Rounded, for people to read. */
    public static String formatSize(double bytes) {
        return bytes >= 1L << 30
                ? String.format(Locale.ROOT, "%.1f GiB", bytes / (1L << 30))
                : String.format(Locale.ROOT, "%.1f MiB", bytes / (1L << 20));
    }

    private static BigDecimal scaled(String text, Map<String, Long> units, String expected) {
        Matcher amount = AMOUNT.matcher(text.strip());
        Long unit = amount.matches() ? units.get(amount.group(2).toLowerCase(Locale.ROOT)) : null;
        if (unit == null) {
            throw new IllegalArgumentException("'" + text + "' is not " + expected);
        }
        return new BigDecimal(amount.group(1).replace("_", "")).multiply(BigDecimal.valueOf(unit));
    }

    private static long whole(BigDecimal value, String text, String what) {
        try {
            return value.longValueExact();
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException("'" + text + "' must be a whole " + what + " under 2^63", e);
        }
    }
}
