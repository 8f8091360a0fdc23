package io.openmessaging.benchmark.config.input;

import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.text.Quantities;
import io.openmessaging.benchmark.text.Spelling;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns one written value into the number, flag or canonical text that its key calls for. */
public final class Values {
    private static final Pattern COMMA = Pattern.compile("[+-]?\\d[\\d.]*,[\\d.,]*\\d\\s*[\\p{L}/]*");
    private static final Pattern DOTTED_THOUSANDS = Pattern.compile("[1-9]\\d{0,2}\\.\\d{3}");
    private static final Pattern PADDING = Pattern.compile("^[\\s\\h\u200B]++|(?<![\\s\\h\u200B])[\\s\\h\u200B]++$");
    private static final int MAX_LENGTH = 100;

    private Values() {}

    /** Throws an {@link IllegalArgumentException} with the cause and the fix. */
    public static Object parse(Key key, String written) {
        return switch (key.type()) {
            case INTEGER -> compact(Quantities.integer(count(written)));
            case NUMBER -> compact(Quantities.number(amount(written)));
            case SIZE -> compact(Quantities.bytes(count(written)));
            case DURATION -> Quantities.format(Quantities.duration(amount(written)));
            case FLAG -> Quantities.flag(trim(written));
            case CHOICE -> choice(key, trim(written));
            // Names are compared and grouped, and macOS writes accents in another form. Paths must stay as written.
            default -> key.name().equals("name") ? Normalizer.normalize(written, Normalizer.Form.NFC) : written;
        };
    }

    /** The type that a JSON reader gives the number, so that a saved value equals the one that was resolved. */
    public static Number compact(BigDecimal number) {
        if (number.stripTrailingZeros().scale() > 0 || number.toBigInteger().bitLength() >= Long.SIZE) {
            return number.doubleValue();
        }
        return compact(number.longValue());
    }

    public static Number compact(long number) {
        if (number == (int) number) {
            return (int) number;
        }
        return number;
    }

    /** Also drops the invisible spaces that come with text pasted from a page. */
    public static String trim(String text) {
        return PADDING.matcher(text).replaceAll("");
    }

    /** An amount that is often in the thousands, where {@code 10.000} is as doubtful as {@code 10,000}. */
    public static String count(String written) {
        String text = amount(written);
        if (DOTTED_THOUSANDS.matcher(text).matches()) {
            throw ambiguous(text, "dot");
        }
        return text;
    }

    private static String amount(String written) {
        String text = trim(written);
        if (text.length() > MAX_LENGTH || text.contains("\n")) {
            throw new IllegalArgumentException("expected one short value; check the indentation of the lines below");
        }
        if (COMMA.matcher(text).matches()) {
            throw ambiguous(text, "comma");
        }
        return text;
    }

    private static IllegalArgumentException ambiguous(String text, String mark) {
        return new IllegalArgumentException("'" + text + "' is ambiguous, since the " + mark
                + " may mark thousands or decimals; write it like 1000, 1_000 or 1.5");
    }

    private static String choice(Key key, String text) {
        String plain = text.replaceAll("[-_ ]", "").toLowerCase(Locale.ROOT);
        Optional<String> containing = Optional.empty();
        for (String choice : key.choices()) {
            String known = choice.replaceAll("[-_ ]", "").toLowerCase(Locale.ROOT);
            if (known.equals(plain)) {
                return choice;
            }
            if (plain.length() > 3 && known.contains(plain)) {
                containing = Optional.of(choice);
            }
        }
        String hint = Stream.concat(Spelling.nearMiss(text, key.choices()).stream(), containing.stream())
                .findFirst()
                .map(choice -> "; did you mean " + choice + "?")
                .orElse("");
        throw new IllegalArgumentException("'" + text + "' is not one of " + String.join(", ", key.choices()) + hint);
    }
}
