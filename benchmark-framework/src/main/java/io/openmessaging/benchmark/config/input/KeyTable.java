package io.openmessaging.benchmark.config.input;

import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.TypedKey;
import io.openmessaging.benchmark.text.Spelling;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys of one kind of file or section. Reads written values into typed settings, and reports the rest. */
public final class KeyTable {
    static final int MAX_PROPERTIES = 500;

    private final List<Key> keys;

    public KeyTable(List<Key> keys) {
        this.keys = List.copyOf(keys);
    }

    /** Of two keys with one name, the earlier. */
    public static KeyTable union(List<Key> first, List<Key> second) {
        Set<String> names = new HashSet<>();
        return new KeyTable(Stream.concat(first.stream(), second.stream())
                .filter(key -> names.add(key.name()))
                .toList());
    }

    public List<Key> keys() {
        return keys;
    }

    /** In any letter case. */
    public Optional<Key> find(String name) {
        return keys.stream().filter(key -> key.name().equalsIgnoreCase(name)).findFirst();
    }

    /** The valid values and the defaults, in the table's order. Unknown keys and bad values are left out. */
    public Settings read(Node.Mapping written, Problems problems) {
        return read(written, problems, (name, node) -> problems.keyIsUnknown(name, node, names()));
    }

    private Settings read(Node.Mapping written, Problems problems, BiConsumer<String, Node> unknown) {
        checkNames(written, problems, unknown);
        Map<String, Object> values = new LinkedHashMap<>();
        for (Key key : keys) {
            Optional<Node> node = written.find(key.name());
            Object fallback = key.fallback();
            if (node.isPresent()) {
                if (key.type() != Key.Type.SECTION
                        && key.type() != Key.Type.SECTION_LIST
                        && key.type() != Key.Type.NAMED_SECTIONS) {
                    problems.keyIsRead(key.name(), node.get());
                }
                try {
                    values.put(key.name(), inRange(key, node.get(), value(key, node.get(), problems)));
                } catch (IllegalArgumentException e) {
                    problems.error(
                            node.get().place(), key.name() + ": " + Secrets.maskInline(String.valueOf(e.getMessage())));
                }
            } else if (fallback != null && !(key instanceof TypedKey<?> typed && typed.isImplied())) {
                values.put(key.name(), fallback instanceof String text ? Values.parse(key, text) : fallback);
            }
        }
        return new Settings(values);
    }

    public List<String> names() {
        return keys.stream().map(Key::name).toList();
    }

    /** Reports near misses, duplicates and other letter cases. The caller decides on a name that resembles no key. */
    public void checkNames(Node.Mapping written, Problems problems, BiConsumer<String, Node> unknown) {
        List<String> known = names();
        Map<String, Place> seen = new HashMap<>();
        written.entries().forEach((name, node) -> {
            Place place = node.place();
            Optional<String> same = find(name).map(Key::name);
            Optional<String> similar = same.or(() -> Spelling.nearMiss(name, known));
            if (similar.isEmpty()) {
                unknown.accept(name, node);
            } else if (same.isEmpty()) {
                problems.error(place, name + " is not a known key; did you mean " + similar.get() + "?");
            } else if (seen.putIfAbsent(same.get(), place) != null) {
                problems.error(place, name + " is a duplicate of the key at " + seen.get(same.get()) + "; keep one");
            } else if (!same.get().equals(name)) {
                problems.warning(place, name + " is read as " + same.get());
            }
        });
    }

    /** For a section that no other tool reads, where an unknown key can only be a mistake. */
    public String refusalOf(String unknown) {
        String word = unknown.toLowerCase(Locale.ROOT);
        List<String> related = names().stream()
                .filter(name ->
                        name.toLowerCase(Locale.ROOT).contains(word) || word.contains(name.toLowerCase(Locale.ROOT)))
                .toList();
        return Secrets.maskName(unknown) + " is not a known key; "
                + (related.isEmpty()
                        ? Problems.whereToLook(names())
                        : "did you mean " + String.join(" or ", related) + "?");
    }

    private static Object inRange(Key key, Node node, Object value) {
        if (key instanceof TypedKey<?> typed && value instanceof Number number) {
            typed.range()
                    .filter(range -> number.doubleValue() < (double) range.least()
                            || number.doubleValue() > (double) range.most())
                    .ifPresent(range -> {
                        throw new IllegalArgumentException(Values.trim(text(node))
                                + " is out of range; write a value from " + range.least() + " to " + range.most());
                    });
        }
        return value;
    }

    private static Object value(Key key, Node node, Problems problems) {
        return switch (key.type()) {
            case SECTION -> section(key, node, problems);
            case SECTION_LIST ->
                items(node).map(item -> section(key, item, problems)).toList();
            case NAMED_SECTIONS -> namedSections(key, node, problems);
            case TEXT_LIST ->
                items(node)
                        .flatMap(item -> node instanceof Node.Scalar
                                ? Arrays.stream(text(item).split(","))
                                : Stream.of(text(item)))
                        .map(Values::trim)
                        .filter(item -> !item.isEmpty())
                        .toList();
            case PROPERTIES -> properties(key, node, problems);
            default -> Values.parse(key, text(node));
        };
    }

    private static Stream<Node> items(Node node) {
        return node instanceof Node.Sequence list ? list.items().stream() : Stream.of(node);
    }

    private static String text(Node node) {
        if (node instanceof Node.Scalar scalar) {
            return scalar.text();
        }
        throw new IllegalArgumentException(
                "expected one value, not " + (node instanceof Node.Sequence ? "a list" : "keys and values"));
    }

    private static Map<String, Object> section(Key key, Node node, Problems problems) {
        if (node instanceof Node.Mapping mapping) {
            // A section without keys of its own holds numbers under names that the user chooses.
            List<Key> keys = key.children().isEmpty()
                    ? mapping.entries().keySet().stream()
                            .map(name -> Key.of(name, Key.Type.NUMBER, ""))
                            .toList()
                    : key.children();
            KeyTable table = new KeyTable(keys);
            return (key.type() == Key.Type.NAMED_SECTIONS
                            ? table.read(
                                    mapping,
                                    problems,
                                    (name, value) -> problems.error(value.place(), table.refusalOf(name)))
                            : table.read(mapping, problems))
                    .asMap();
        }
        throw new IllegalArgumentException("expected indented keys below it: "
                + key.children().stream().map(Key::name).collect(Collectors.joining(", ")));
    }

    /** A name with nothing below it takes the defaults. */
    private static Map<String, Object> namedSections(Key key, Node node, Problems problems) {
        if (!(node instanceof Node.Mapping named)) {
            throw new IllegalArgumentException("expected names below it, each with its own keys");
        }
        Map<String, Object> sections = new LinkedHashMap<>();
        named.entries().forEach((name, entry) -> {
            try {
                sections.put(
                        name,
                        section(key, named.has(name) ? entry : new Node.Mapping(Map.of(), entry.place()), problems));
            } catch (IllegalArgumentException e) {
                problems.error(entry.place(), key.name() + "." + name + ": " + e.getMessage());
            }
        });
        return sections;
    }

    private static String properties(Key key, Node node, Problems problems) {
        if (node instanceof Node.Sequence || (node instanceof Node.Scalar text && text.style() == Node.Style.JOINED)) {
            throw new IllegalArgumentException("write '" + key.name() + ": |' and then one indented name=value a line;"
                    + " without the |, YAML runs the lines together");
        }
        Node.PropertyBlock block = Node.PropertyBlock.of(node);
        if (block.lines().size() > MAX_PROPERTIES) {
            throw new IllegalArgumentException(
                    "the block is over the limit of " + MAX_PROPERTIES + " properties; is it the right text?");
        }
        Map<String, String> seen = new HashMap<>();
        for (Node.PropertyBlock.Line line : block.lines()) {
            if (line.value().contains("-----BEGIN ") && !line.value().contains("-----END ")) {
                throw new IllegalArgumentException("the PEM text at " + line.place()
                        + " ends with its first line; end each of its lines but the last with a backslash");
            }
            String earlier = seen.put(line.name(), line.value());
            if (earlier != null && !earlier.equals(line.value())) {
                problems.warning(
                        line.place(),
                        key.name() + " sets " + Secrets.maskName(line.name()) + " twice; the last value is used");
            }
        }
        return block.plain();
    }
}
