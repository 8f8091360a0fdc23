package io.openmessaging.benchmark.config.input;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.text.SecretNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Fills in {@code ${NAME}} and {@code ${NAME:-default}} from system properties and the environment. It works on values
 * that YAML has read already, so a variable can never add a key.
 */
public final class Placeholders {
    private static final Pattern PLACEHOLDER = Pattern.compile("(\\$?)\\$\\{([\\w.-]++)(?::-([^{}]*+))?}");
    private static final Pattern COMMENT = Pattern.compile("\\h*[#!].*");

    private Placeholders() {}

    /** For a file that is shown and stored whole, and so may take no secret. */
    public static Node.Mapping fill(Node.Mapping file) {
        return fill(file, path -> false, path -> false);
    }

    /**
     * Throws a {@link BadInputException} for a variable that has no value. Both tests take a dotted path.
     *
     * @param verbatim the keys to leave as they are
     * @param masked the keys whose secrets never reach a result
     */
    public static Node.Mapping fill(Node.Mapping file, Predicate<String> verbatim, Predicate<String> masked) {
        return (Node.Mapping) fill(file, "", verbatim, masked);
    }

    private static Node fill(Node node, String path, Predicate<String> verbatim, Predicate<String> masked) {
        if (!path.isEmpty() && verbatim.test(path)) {
            return node;
        }
        if (node instanceof Node.Mapping mapping) {
            Map<String, Node> entries = new LinkedHashMap<>(mapping.entries());
            entries.replaceAll((key, value) -> fill(value, path.isEmpty() ? key : path + "." + key, verbatim, masked));
            return new Node.Mapping(entries, node.place());
        }
        if (node instanceof Node.Sequence list) {
            return new Node.Sequence(
                    list.items().stream()
                            .map(item -> fill(item, path, verbatim, masked))
                            .toList(),
                    node.place());
        }
        return node instanceof Node.Scalar scalar && scalar.text().contains("${")
                ? fill(scalar, path.endsWith("Config"), masked.test(path))
                : node;
    }

    private static Node fill(Node.Scalar scalar, boolean properties, boolean masked) {
        List<String> lines = new ArrayList<>(List.of(scalar.text().split("\n", -1)));
        for (int i = 0; i < lines.size(); i++) {
            Place place = scalar.place().linesDown(scalar.style() == Node.Style.BLOCK ? i + 1 : 0);
            if (!properties || !COMMENT.matcher(lines.get(i)).matches()) {
                lines.set(
                        i,
                        PLACEHOLDER
                                .matcher(lines.get(i))
                                .replaceAll(found ->
                                        Matcher.quoteReplacement(replacement(found, properties, masked, place))));
            }
        }
        String text = String.join("\n", lines);
        return new Node.Scalar(text, text.isEmpty() ? Node.Style.ABSENT : scalar.style(), scalar.place());
    }

    private static String replacement(MatchResult found, boolean properties, boolean masked, Place place) {
        if (!found.group(1).isEmpty()) {
            return found.group().substring(1);
        }
        String name = found.group(2);
        String fallback = found.group(3);
        Optional<String> value = lookUp(name).filter(text -> fallback == null || !text.isEmpty());
        if (value.isEmpty() && fallback != null) {
            return fallback;
        }
        String text = value.orElseThrow(() -> new BadInputException(place + ": ${" + name
                + "} has no value; set the environment variable " + name + ", or write ${" + name + ":-DEFAULT}"));
        if (SecretNames.mayBeSecret(name)) {
            if (!masked) {
                throw new BadInputException(
                        place + ": ${" + name
                                + "} is named like a secret, and this value would be stored with the results; rename the variable");
            }
            Secrets.hideEverywhere(text);
        }
        return properties ? text.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r") : text;
    }

    /** The exact name wins over another letter case. */
    private static Optional<String> lookUp(String name) {
        Map<String, String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        anyCase.putAll(System.getenv());
        System.getProperties().stringPropertyNames().forEach(key -> anyCase.put(key, System.getProperty(key)));
        return Stream.of(System.getProperty(name), System.getenv(name), anyCase.get(name))
                .filter(Objects::nonNull)
                .findFirst();
    }
}
