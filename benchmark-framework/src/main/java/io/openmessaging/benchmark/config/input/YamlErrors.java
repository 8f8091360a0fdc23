package io.openmessaging.benchmark.config.input;

import io.openmessaging.benchmark.config.BadInputException;
import java.util.List;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.reader.StreamReader;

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

    BadInputException explain(MarkedYAMLException failure) {
        String problem = String.valueOf(failure.getProblem());
        String context = String.valueOf(failure.getContext());
        boolean startsEarlier =
                context.contains("simple key") || context.contains("quoted") || context.contains("flow");
        Mark mark = startsEarlier ? failure.getContextMark() : failure.getProblemMark();
        int index = mark == null ? 0 : Math.min(mark.getLine(), lines.size() - 1);
        return at(index, cause(problem, context, lines.get(index)));
    }

    private static String cause(String problem, String context, String line) {
        if (problem.contains("TAB") || line.matches(" *\t.*")) {
            return "YAML does not allow a tab here; use spaces";
        }
        if (problem.contains("escape")) {
            return "a backslash in double quotes starts an escape; use single quotes";
        }
        if (context.contains("quoted")) {
            return "a quote opens here and is never closed";
        }
        if (context.contains("flow")) {
            return "a [ or { opens here and is not closed properly; close it, or put the value in quotes";
        }
        if (context.contains("simple key")) {
            return "expected 'key: value', with a space after the colon; a block of properties must be indented";
        }
        if (problem.contains("mapping values")) {
            return "a colon is out of place; check the indentation, that the line above reads 'key: value',"
                    + " and that a value with ': ' in it is in quotes";
        }
        if (problem.contains("cannot start") || (problem + context).matches("(?is).*(alias|anchor|tag).*")) {
            return "a value starts with a character that YAML reserves, or names no anchor; put it in quotes";
        }
        return "this is not valid YAML; check the indentation and the quotes";
    }

    private BadInputException at(int index, String message) {
        return new BadInputException(new Place(source, index + 1) + ": " + message);
    }
}
