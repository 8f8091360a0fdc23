package io.openmessaging.benchmark.capture;

import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.text.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes YAML with a remark beside any key, which libraries cannot. No text in it can add a key or a line. */
final class CommentedYaml {
    private static final int WIDTH = 118;
    private static final Pattern PLAIN =
            Pattern.compile("(?!(?i:null|yes|no|on|off|true|false|y|n)$)[A-Za-z][\\w.-]*|\\d+[a-z]+|-?\\d+(\\.\\d+)?");

    private final StringBuilder text = new StringBuilder();

    /** Lines of their own, broken at spaces. */
    void comment(int depth, String words) {
        String start = "  ".repeat(depth) + "#";
        StringBuilder line = new StringBuilder(start);
        for (String word : Text.plain(words).split(" ")) {
            if (line.length() + word.length() > WIDTH && line.length() > start.length()) {
                text.append(line).append('\n');
                line = new StringBuilder(start);
            }
            line.append(' ').append(readable(word));
        }
        text.append(line).append('\n');
    }

    void blank() {
        text.append('\n');
    }

    /** Opens a section. */
    void section(int depth, String key) {
        text.append("  ".repeat(depth)).append(scalar(key)).append(":\n");
    }

    /** A map goes on one line. */
    void entry(int depth, String key, Object value, String remark) {
        text.append("  ".repeat(depth)).append(scalar(key)).append(": ").append(flow(value));
        text.append(remark.isEmpty() ? "" : "  # " + readable(Text.plain(remark)))
                .append('\n');
    }

    private static String flow(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> flow(entry.getKey()) + ": " + flow(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        if (value instanceof Double number) {
            return Numbers.exact(BigDecimal.valueOf(number).round(new MathContext(3)));
        }
        return value instanceof Number || value instanceof Boolean ? value.toString() : scalar(value.toString());
    }

    private static String scalar(String value) {
        return PLAIN.matcher(value).matches()
                ? value
                : "'" + readable(Text.plain(value)).replace("'", "''").replace("${", "$${") + "'";
    }

    /** YAML refuses a file with these, even in a comment. */
    private static String readable(String words) {
        return words.replaceAll("[\\p{Cs}\\p{Cn}]", "?");
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
