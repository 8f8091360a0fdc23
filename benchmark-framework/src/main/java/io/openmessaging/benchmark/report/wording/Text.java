package io.openmessaging.benchmark.report.wording;

import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Small pieces of English, and users' words made fit to be shown. */
public final class Text {
    /** Stands for a figure with no samples, which is not the same as 0. */
    public static final String ABSENT = "-";

    private static final int MAX_LISTED = 4;
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]+");
    private static final Pattern SAFE_IN_SHELL = Pattern.compile("[\\w@%+=:,./-]+");

    private Text() {}

    /** Quoted for a POSIX shell, so that pasting it runs nothing else. */
    public static String command(List<String> arguments) {
        return (arguments.get(0).endsWith("bin/benchmark") ? "" : "bin/benchmark ") + arguments(arguments);
    }

    /** The same, without the program. */
    static String arguments(List<String> arguments) {
        return arguments.stream()
                .map(argument -> SAFE_IN_SHELL.matcher(argument).matches()
                        ? argument
                        : "'" + argument.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }

    /** One line without the codes that move a cursor or reorder text. */
    public static String plain(String text) {
        return CONTROLS.matcher(text).replaceAll(" ");
    }

    /** A figure that may have no samples. */
    public static String number(@Nullable Double value) {
        return value == null ? ABSENT : Numbers.number(value);
    }

    /** Such as "4.02 to 4.41", in the given form of number. */
    public static Optional<String> interval(@Nullable Double low, @Nullable Double high, DoubleFunction<String> form) {
        return low == null || high == null
                ? Optional.empty()
                : Optional.of(form.apply(low) + " to " + form.apply(high));
    }

    /** Such as "a, b and c"; a long list ends in "and 7 more". */
    public static String list(List<String> items) {
        List<String> shown = new ArrayList<>(items);
        if (items.size() > MAX_LISTED) {
            shown.subList(MAX_LISTED - 1, items.size()).clear();
            shown.add((items.size() - shown.size()) + " more");
        }
        return all(shown);
    }

    /** As {@link #list}, however long. */
    static String all(List<String> shown) {
        int last = shown.size() - 1;
        return last < 1
                ? String.join("", shown)
                : String.join(", ", shown.subList(0, last)) + " and " + shown.get(last);
    }

    /** Those that are not empty, with commas between. */
    public static String joined(String... parts) {
        return Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining(", "));
    }

    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** Of a share, in whole percent unless that would read as none or all. */
    public static String percent(double share) {
        double percent = 100 * share;
        boolean whole = percent >= 10 && Math.round(percent) != 100;
        return (whole ? Numbers.count(Math.round(percent)) : Numbers.number(percent)) + "%";
    }

    /** With a full stop, unless it ends in a mark of its own. */
    static String sentence(String text) {
        return text.matches("(?s).*[.?!]") ? text : text + ".";
    }

    /** Fit to begin a sentence. A percentile, and a figure that goes by its name, keep their small letter. */
    static String opening(String words) {
        return words.matches("(?s)p\\d.*|\\S*[.A-Z].*") ? words : capitalised(words);
    }

    public static String capitalised(String text) {
        return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    public static String shortened(String text, int length) {
        return text.codePointCount(0, text.length()) <= length
                ? text
                : text.substring(0, text.offsetByCodePoints(0, Math.max(0, length - 3))) + "...";
    }
}
