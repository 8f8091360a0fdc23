package io.openmessaging.benchmark.cli;

import com.beust.jcommander.JCommander;
import com.beust.jcommander.Parameter;
import com.beust.jcommander.ParameterDescription;
import com.beust.jcommander.ParameterException;
import com.beust.jcommander.converters.IParameterSplitter;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.Secrets;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.text.Spelling;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Fills a command's fields from arguments as people type and paste them. */
final class FlagParser {
    /** Word processors and web pages turn {@code --} into one of these. */
    private static final Pattern DASHES = Pattern.compile("[\u2010-\u2015\u2212]");

    private final JCommander parser;

    /** For lists whose values may hold commas. */
    public static final class Unsplit implements IParameterSplitter {
        @Override
        public List<String> split(String value) {
            return List.of(value);
        }
    }

    FlagParser(Object... holders) {
        JCommander.Builder builder = JCommander.newBuilder().expandAtSign(false);
        Arrays.stream(holders).forEach(builder::addObject);
        parser = builder.build();
        parser.createDescriptions();
    }

    /** Sorted by long name. */
    List<Parameter> flags() {
        return parser.getParameters().stream()
                .map(ParameterDescription::getParameterAnnotation)
                .sorted(Comparator.comparing(FlagParser::longName))
                .toList();
    }

    /** The flags' part of a usage text. */
    String describeFlags() {
        return flags().stream()
                .map(flag -> String.format(
                        Locale.ROOT,
                        "  %-28s %s\n",
                        form(flag),
                        flag.description().replace("`", "")))
                .collect(Collectors.joining("", "\nFlags:\n", ""));
    }

    /** Such as {@code -d, --drivers FILES}. */
    static String form(Parameter flag) {
        return (String.join(", ", flag.names()) + " " + flag.placeholder()).strip();
    }

    Arguments parse(List<String> arguments, Path folder) {
        Arguments given = normalise(arguments);
        List<String> plain = given.plain();
        refuseSplitPaths(plain, folder);
        try {
            parser.parse(plain.toArray(String[]::new));
            return given;
        } catch (ParameterException e) {
            throw new BadInputException(Secrets.maskInline(String.valueOf(e.getMessage())) + " (see --help)");
        }
    }

    private Arguments normalise(List<String> arguments) {
        List<Arguments.Argument> plain = new ArrayList<>();
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String argument = rest.next();
            String[] parts = argument.split("=", 2);
            String name = DASHES.matcher(parts[0]).replaceAll("-");
            if (!name.startsWith("-")) {
                plain.add(new Arguments.Argument("", argument));
                continue;
            }
            Parameter flag = find(name).orElseThrow(() -> unknown(name));
            if (flag.placeholder().isEmpty()) {
                if (parts.length > 1) {
                    throw new BadInputException(longName(flag) + " takes no value; give it alone, or leave it out");
                }
                plain.add(new Arguments.Argument(longName(flag), null));
                continue;
            }
            String value = parts.length > 1 ? parts[1] : rest.hasNext() ? rest.next() : null;
            if (value == null || (value.startsWith("-") && find(value).isPresent())) {
                throw new BadInputException(
                        longName(flag) + " needs a value: " + longName(flag) + " " + flag.placeholder());
            }
            plain.add(new Arguments.Argument(longName(flag), value));
        }
        return new Arguments(plain);
    }

    private Optional<Parameter> find(String name) {
        String bare = name.replaceFirst("^-+", "");
        return flags().stream()
                .filter(flag -> Arrays.stream(flag.names())
                        .anyMatch(known -> known.replaceFirst("^-+", "").equals(bare)))
                .findFirst();
    }

    private BadInputException unknown(String name) {
        return new BadInputException(name + " is not a flag of this command; "
                + Spelling.nearMiss(
                                name, flags().stream().map(FlagParser::longName).toList())
                        .map(similar -> "did you mean " + similar + "?")
                        .orElse("--help lists them"));
    }

    /** A path copied across a line break, or one with a space and no quotes, arrives as two arguments. */
    private static void refuseSplitPaths(List<String> arguments, Path folder) {
        for (int i = 1; i < arguments.size(); i++) {
            String start = arguments.get(i - 1).replaceFirst(".*,", "");
            String end = arguments.get(i).replaceFirst(",.*", "");
            for (String gap : List.of("", " ")) {
                if (!start.isEmpty()
                        && !end.isEmpty()
                        && !isFile(end, folder)
                        && !isFile(start, folder)
                        && isFile(start + gap + end, folder)) {
                    throw new BadInputException("'" + start + " " + end + "' was read as two arguments; "
                            + (gap.isEmpty()
                                    ? "did you mean " + start + end + ", without the space?"
                                    : "put it in quotes"));
                }
            }
        }
    }

    private static boolean isFile(String name, Path folder) {
        try {
            return Files.isRegularFile(InputFile.locate(name, folder).path());
        } catch (BadInputException e) {
            return false;
        }
    }

    static String longName(Parameter flag) {
        return flag.names()[flag.names().length - 1];
    }
}
