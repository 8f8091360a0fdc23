package io.openmessaging.benchmark.cli;

import com.beust.jcommander.JCommander;
import com.beust.jcommander.Parameter;
import com.beust.jcommander.ParameterDescription;
import com.beust.jcommander.ParameterException;
import com.beust.jcommander.converters.IParameterSplitter;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.text.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Has JCommander fill a command's fields, and tells afterwards which flags were given. */
final class FlagParser {
    /** Word processors and web pages turn {@code --} into one of these. */
    private static final Pattern DASHES = Pattern.compile("^[\u2010-\u2015\u2212]+-?(?=[a-z]{3})");

    private static final Set<String> NEVER_REPEATED =
            Set.of("--results", "--output", "--resume", "--dry-run", "--seed", "--details");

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
        return all().values().stream()
                .map(ParameterDescription::getParameterAnnotation)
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

    void parse(List<String> arguments) {
        try {
            parser.parse(arguments.stream()
                    .map(argument -> DASHES.matcher(argument).replaceFirst("--"))
                    .toArray(String[]::new));
        } catch (ParameterException e) {
            throw new BadInputException(e.getMessage() + " (see --help)");
        }
        // JCommander takes a flag that it does not know for a file, and one that follows too early for a value.
        List<String> names =
                flags().stream().flatMap(flag -> Stream.of(flag.names())).toList();
        for (String file : values(parser.getMainParameterValue())) {
            if (file.startsWith("-")) {
                String name = file.split("=", 2)[0];
                throw new BadInputException(name + " is not a flag of this command; "
                        + Spelling.nearMiss(name, names)
                                .map(similar -> "did you mean " + similar + "?")
                                .orElse("--help lists them"));
            }
        }
        given().forEach((name, flag) -> {
            String placeholder = flag.getParameterAnnotation().placeholder();
            if (values(flag).stream().anyMatch(names::contains)) {
                throw new BadInputException(name + " needs a value: " + name + " " + placeholder);
            }
            if (placeholder.isEmpty() && arguments.stream().anyMatch(argument -> argument.startsWith(name + "="))) {
                throw new BadInputException(name + " takes no value; give it alone, or leave it out");
            }
            if (placeholder.isEmpty()) {
                // JCommander flips a switch each time that it meets it.
                flag.getParameterized().set(flag.getObject(), true);
            }
        });
    }

    boolean isGiven(String flag) {
        return given().containsKey(flag);
    }

    /** By long name, in order. */
    Map<String, ParameterDescription> all() {
        Map<String, ParameterDescription> all = new TreeMap<>();
        parser.getParameters().forEach(flag -> all.put(longName(flag.getParameterAnnotation()), flag));
        return all;
    }

    private Map<String, ParameterDescription> given() {
        Map<String, ParameterDescription> given = all();
        given.values().removeIf(flag -> !flag.isAssigned());
        return given;
    }

    /** For people who want to repeat one run: without the flags named or those that say where results go. */
    List<String> toRepeat(String... without) {
        List<String> words = new ArrayList<>();
        given().forEach((name, flag) -> {
            if (NEVER_REPEATED.contains(name) || List.of(without).contains(name)) {
                return;
            }
            if (flag.getParameterAnnotation().placeholder().isEmpty()) {
                words.add(name);
            } else {
                values(flag).forEach(value -> words.addAll(List.of(name, value)));
            }
        });
        return words;
    }

    private static List<String> values(ParameterDescription flag) {
        Object value = flag.getParameterized().get(flag.getObject());
        return (value instanceof List<?> list ? list.stream() : Stream.ofNullable(value))
                .map(String::valueOf)
                .toList();
    }

    static String longName(Parameter flag) {
        return flag.names()[flag.names().length - 1];
    }
}
