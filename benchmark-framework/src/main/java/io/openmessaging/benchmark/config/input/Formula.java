package io.openmessaging.benchmark.config.input;

import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.text.Numbers;
import io.openmessaging.benchmark.text.Quantities;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Arithmetic in a study's values, such as {@code = bandwidth / replicas * 80%}. Bytes and seconds are carried through,
 * so the result has the unit that follows from its terms.
 */
public final class Formula {
    private static final Pattern AMOUNT =
            Pattern.compile("(\\d[\\d_]*(?:\\.\\d+)?(?:[eE][+-]?\\d{1,2})?)(?:\\h*(%|\\p{L}+))?(/s(?![\\w.]))?");
    private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\d_.]*");
    private static final Pattern BITS = Pattern.compile("(?i)([kmgt]?)bit");
    private static final Pattern BYTES = Pattern.compile("(?i:[kmgt]i?)?B");
    private static final Pattern TIME = Pattern.compile("ms|s|sec|m|min|h|d");
    private static final MathContext WORKING = MathContext.DECIMAL128;
    private static final MathContext SHOWN = new MathContext(15);
    private static final int MAX_LENGTH = 500;
    private static final int MAX_DIGITS = 40;

    private final String text;
    private final UnaryOperator<String> values;
    private int at;

    /** A number with its powers of bytes and of seconds. */
    private record Amount(BigDecimal number, int bytes, int seconds) {
        Amount {
            if (Math.abs(number.precision() - number.scale()) > MAX_DIGITS) {
                throw new IllegalArgumentException("a value is too large or too small");
            }
        }

        Amount with(BigDecimal other) {
            return new Amount(other, bytes, seconds);
        }

        BigDecimal inUnitOf(Amount other) {
            if (bytes != other.bytes || seconds != other.seconds) {
                throw new IllegalArgumentException("it adds or compares amounts with different units");
            }
            return number;
        }
    }

    private Formula(String text, UnaryOperator<String> values) {
        this.text = text;
        this.values = values;
    }

    /**
     * The value as a user would write it. A lone name gives its text unchanged. Throws an {@link
     * IllegalArgumentException} with the cause.
     *
     * @param formula what follows the {@code =}
     * @param values the value of each name
     */
    public static String evaluate(String formula, UnaryOperator<String> values) {
        String text = Values.trim(formula);
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("the formula is over " + MAX_LENGTH + " characters");
        }
        if (NAME.matcher(text).matches()) {
            return values.apply(text);
        }
        Formula reader = new Formula(text, values);
        Amount result = reader.sum();
        if (reader.at < text.length()) {
            throw reader.expected("+, -, * or /");
        }
        return format(result);
    }

    private Amount sum() {
        Amount sum = product();
        while (true) {
            if (take('+')) {
                sum = sum.with(sum.number().add(product().inUnitOf(sum), WORKING));
            } else if (take('-')) {
                sum = sum.with(sum.number().subtract(product().inUnitOf(sum), WORKING));
            } else {
                return sum;
            }
        }
    }

    private Amount product() {
        Amount left = term();
        while (true) {
            int power = take('*') ? 1 : take('/') ? -1 : 0;
            if (power == 0) {
                return left;
            }
            Amount right = term();
            if (power < 0 && right.number().signum() == 0) {
                throw new IllegalArgumentException("it divides by zero");
            }
            left = new Amount(
                    power > 0
                            ? left.number().multiply(right.number(), WORKING)
                            : left.number().divide(right.number(), WORKING),
                    left.bytes() + power * right.bytes(),
                    left.seconds() + power * right.seconds());
        }
    }

    private Amount term() {
        if (take('(')) {
            return closed(sum());
        }
        Matcher amount = AMOUNT.matcher(text).region(at, text.length());
        if (amount.lookingAt()) {
            at = amount.end();
            return amount(amount);
        }
        Matcher name = NAME.matcher(text).region(at, text.length());
        if (!name.lookingAt()) {
            throw expected("a number, a name or (");
        }
        at = name.end();
        if (take('(')) {
            return closed(call(name.group()));
        }
        String value = Values.trim(values.apply(name.group()));
        Matcher named = AMOUNT.matcher(value);
        if (!named.matches()) {
            throw new IllegalArgumentException(
                    name.group() + " is '" + Secrets.mask(name.group(), value) + "', which is not an amount");
        }
        return amount(named);
    }

    private Amount call(String function) {
        Amount first = sum();
        BigDecimal number = first.number().round(SHOWN);
        return first.with(
                switch (function) {
                    case "round" -> number.setScale(0, RoundingMode.HALF_UP);
                    case "floor" -> number.setScale(0, RoundingMode.FLOOR);
                    case "ceil" -> number.setScale(0, RoundingMode.CEILING);
                    case "min" -> number.min(second().inUnitOf(first));
                    case "max" -> number.max(second().inUnitOf(first));
                    default ->
                        throw new IllegalArgumentException(function + " is not one of round, floor, ceil, min and max");
                });
    }

    private Amount second() {
        if (!take(',')) {
            throw expected("a comma");
        }
        return sum();
    }

    private Amount closed(Amount inner) {
        if (!take(')')) {
            throw expected(")");
        }
        return inner;
    }

    private boolean take(char sign) {
        skipSpaces();
        boolean found = at < text.length() && text.charAt(at) == sign;
        at += found ? 1 : 0;
        skipSpaces();
        return found;
    }

    private void skipSpaces() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }

    private IllegalArgumentException expected(String what) {
        return new IllegalArgumentException(
                "expected " + what + (at < text.length() ? " before '" + text.substring(at) + "'" : " at the end"));
    }

    private static Amount amount(Matcher written) {
        BigDecimal number = Quantities.number(written.group(1));
        String unit = Objects.toString(written.group(2), "");
        int seconds = written.group(3) == null ? 0 : -1;
        Matcher bits = BITS.matcher(unit);
        if (unit.equals("%")) {
            return new Amount(number.movePointLeft(2), 0, seconds);
        }
        if (bits.matches()) {
            return new Amount(times(number, Quantities.bytes("1" + bits.group(1) + "B") / 8.0), 1, seconds);
        }
        if (BYTES.matcher(unit).matches()) {
            return new Amount(times(number, (double) Quantities.bytes("1" + unit)), 1, seconds);
        }
        if (TIME.matcher(unit).matches()) {
            return new Amount(times(number, Quantities.duration("1" + unit).toMillis() / 1000.0), 0, seconds + 1);
        }
        if (!unit.matches("[kKM]?")) {
            throw new IllegalArgumentException(
                    unit + " is not a unit; write one like 500k, 2M, 80%, 1MiB, 100MB/s, 10Gbit/s or 30s");
        }
        return new Amount(Quantities.number(written.group(1) + unit), 0, seconds);
    }

    private static BigDecimal times(BigDecimal number, double factor) {
        return number.multiply(BigDecimal.valueOf(factor));
    }

    private static String format(Amount amount) {
        BigDecimal number = amount.number().round(SHOWN);
        if (amount.bytes() == 0 && amount.seconds() == 1) {
            return Quantities.format(Duration.ofMillis(Math.round(number.doubleValue() * 1000)));
        }
        if (amount.bytes() < 0 || amount.bytes() > 1 || amount.seconds() < -1 || amount.seconds() > 0) {
            throw new IllegalArgumentException("its units give no number, size, time or rate");
        }
        if (amount.bytes() == 1) {
            return Numbers.exact(number.setScale(0, RoundingMode.HALF_UP)) + (amount.seconds() == 0 ? "B" : "B/s");
        }
        String plain = Numbers.exact(number);
        // Three decimals could be taken for thousands.
        return plain + (plain.matches(".*\\.\\d{3}") ? "0" : "") + (amount.seconds() == 0 ? "" : "/s");
    }
}
