package io.openmessaging.benchmark.text;

import java.util.Map;
import java.util.regex.Pattern;

/** Counts failures by cause, in bounded memory. */
public final class ErrorCounts {
    /** Causes often hold offsets or times, so their number needs a bound. */
    private static final int MAX_CAUSES = 20;

    private static final int MAX_CAUSE_LENGTH = 400;
    /** Causes that differ only in counts, times or partitions are one cause; a three-digit status stays apart. */
    private static final Pattern NUMBER = Pattern.compile("(?<![Ss]tatus |[Cc]ode: |HTTP |\\d)\\d+");

    private ErrorCounts() {}

    /** Adds to one activity's counts by cause, and returns whether that made a new entry. */
    public static boolean add(Map<String, Long> causes, String cause, long count) {
        String brief = cause.length() > MAX_CAUSE_LENGTH ? cause.substring(0, MAX_CAUSE_LENGTH) : cause;
        String shape = NUMBER.matcher(brief).replaceAll("#");
        String known = causes.keySet().stream()
                .filter(other -> NUMBER.matcher(other).replaceAll("#").equals(shape))
                .findFirst()
                .orElse(causes.size() < MAX_CAUSES ? brief : "other causes");
        return causes.merge(known, count, Long::sum) == count;
    }
}
