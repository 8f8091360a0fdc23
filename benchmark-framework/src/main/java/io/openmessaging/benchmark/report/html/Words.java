package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.report.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Small pieces of English. */
final class Words {
    private static final int MAX_LISTED = 4;

    private Words() {}

    /** Such as "a, b and c"; a long list ends in "and 7 more". */
    static String list(List<String> items) {
        List<String> shown = new ArrayList<>(items);
        if (items.size() > MAX_LISTED) {
            shown.subList(MAX_LISTED - 1, items.size()).clear();
            shown.add((items.size() - shown.size()) + " more");
        }
        int last = shown.size() - 1;
        return last < 1
                ? String.join("", shown)
                : String.join(", ", shown.subList(0, last)) + " and " + shown.get(last);
    }

    /** A ratio that is not 1 keeps enough digits to show it, so that an interval agrees with its verdict. */
    static String ratio(double ratio) {
        return ratio != 1 && Math.abs(ratio - 1) < 0.005
                ? String.format(Locale.ROOT, "%.4f", ratio)
                : Text.number(ratio);
    }

    static Optional<String> ratioInterval(@Nullable Double low, @Nullable Double high) {
        return low == null || high == null ? Optional.empty() : Optional.of(ratio(low) + " to " + ratio(high));
    }

    static Optional<String> interval(@Nullable Double low, @Nullable Double high) {
        return low == null || high == null
                ? Optional.empty()
                : Optional.of(Text.number(low) + " to " + Text.number(high));
    }

    static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    static String capitalised(String text) {
        return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /** A swept key without the part that only says where in the driver file it stands. */
    static String key(String key) {
        return key.replaceFirst("^driver\\.(\\w+Config\\.)?", "");
    }
}
