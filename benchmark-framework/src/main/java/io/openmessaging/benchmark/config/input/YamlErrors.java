package io.openmessaging.benchmark.config.input;

import io.openmessaging.benchmark.config.BadInputException;
import java.util.List;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.ScannerException;

/** Says in plain words why a text is not YAML. The parser's own messages quote the text, so none is passed on. */
final class YamlErrors {
    private static final Pattern CONFLICT = Pattern.compile("(<{7,}|>{7,})( .*)?|={7,}");
    private static final Pattern COMMENT = Pattern.compile("(^|\\s)#.*");
    private static final Pattern TEMPLATE = Pattern.compile("\\{\\{[^{}]*+}}|\\{%[^%]*+%}");

    private final String source;
    private final List<String> lines;

    YamlErrors(String source, List<String> lines) {
        this.source = source;
        this.lines = lines;
    }

    /** These can parse as YAML, inside a block of properties, and would then be misread. */
    void refuseUnfinishedText() {
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            if (!line.codePoints().allMatch(StreamReader::isPrintable)) {
                throw at(i, "a control character stands here; the file must be text, in UTF-8 or UTF-16");
            }
            if (line.startsWith("```")) {
                throw at(i, "a Markdown fence was pasted with the text; delete the lines that start with ```");
            }
            if (CONFLICT.matcher(line).matches()) {
                throw at(i, "a merge conflict marker stands here; keep one side and delete the markers");
            }
            if (TEMPLATE.matcher(COMMENT.matcher(line).replaceFirst("")).find()) {
                throw at(i, "a {{ }} template is not filled in; render the file first, or write the value");
            }
        }
    }

    /** Judges by the stage that failed, and by the characters where the construct began and where reading stopped. */
    BadInputException explain(MarkedYAMLException failure) {
        Mark stop = failure.getProblemMark();
        Mark start = failure.getContextMark() == null ? stop : failure.getContextMark();
        boolean scanning = failure instanceof ScannerException;
        if (stands("\t", stop) || lines.get(line(stop)).matches(" *\t.*")) {
            return at(line(stop), "YAML does not allow a tab here; use spaces");
        }
        if (scanning && stands("\"'", start)) {
            return at(
                    line(start),
                    stands("\"", start)
                                    && stop.getLine() == start.getLine()
                                    && lines.get(line(start)).contains("\\")
                            ? "a backslash in double quotes starts an escape; use single quotes"
                            : "a quote opens here and is never closed");
        }
        if (stands("[{", start)) {
            return at(
                    line(start),
                    "a [ or { opens here and is not closed properly; close it, or put the value in quotes");
        }
        if (stands("*&!@`%", start)) {
            return at(
                    line(start),
                    "a value starts with a character that YAML reserves, or names no anchor; put it in quotes");
        }
        if (scanning && start.getLine() < stop.getLine() && !stands("|>", start)) {
            return at(
                    line(start),
                    "expected 'key: value', with a space after the colon; a block of properties must be indented");
        }
        return at(
                line(stop),
                stands(":", stop)
                        ? "a colon is out of place; check the indentation, that the line above reads 'key: value',"
                                + " and that a value with ': ' in it is in quotes"
                        : "this is not valid YAML; check the indentation and the quotes");
    }

    private boolean stands(String characters, Mark mark) {
        return mark.getLine() < lines.size()
                && lines.get(mark.getLine())
                        .codePoints()
                        .skip(mark.getColumn())
                        .limit(1)
                        .anyMatch(found -> characters.indexOf(found) >= 0);
    }

    private int line(Mark mark) {
        return Math.min(mark.getLine(), lines.size() - 1);
    }

    private BadInputException at(int index, String message) {
        return new BadInputException(new Place(source, index + 1) + ": " + message);
    }
}
