package io.openmessaging.benchmark.config.input;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.secret.Secrets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads a YAML file into nodes that know their lines. No message quotes a value, since any may be a secret. */
public final class YamlFile {
    private static final int MAX_DEPTH = 20;
    private static final int MAX_ALIASES = 50;
    private static final int MAX_KEYS = 2_000;
    private static final int MAX_VALUES = 100_000;

    private final String source;
    private final List<String> lines;
    private int values;

    private YamlFile(String source, String text) {
        this.source = source;
        this.lines = text.lines().toList();
    }

    /**
     * The file's top-level map.
     *
     * @param source the file's name in messages
     * @throws BadInputException with the line, the cause and the fix
     */
    public static Node.Mapping read(Path path, String source) {
        return parse(TextFile.read(path, Place.of(source)), source);
    }

    public static Node.Mapping parse(String text, String source) {
        YamlFile file = new YamlFile(source, text);
        YamlErrors faults = new YamlErrors(source, file.lines);
        faults.refuseUnfinishedText();
        try {
            return file.document(text);
        } catch (MarkedYAMLException e) {
            throw faults.explain(e);
        } catch (YAMLException e) {
            throw new BadInputException(source + ": the file is over the limit of " + MAX_DEPTH
                    + " levels of nesting or " + MAX_ALIASES + " aliases; write it out more plainly");
        }
    }

    private Node.Mapping document(String text) {
        LoaderOptions limits = new LoaderOptions();
        limits.setNestingDepthLimit(MAX_DEPTH);
        limits.setMaxAliasesForCollections(MAX_ALIASES);
        Composer composer = new Composer(new ParserImpl(new StreamReader(text), limits), new Resolver(), limits);
        Node.Mapping top = null;
        while (composer.checkNode()) {
            var document = composer.getNode();
            if (document.getTag().equals(Tag.NULL)) {
                continue;
            }
            if (top != null) {
                throw refusal(document, "a second YAML document starts here; give each a file of its own");
            }
            if (!(convert(document, Place.of(source), 0) instanceof Node.Mapping mapping)) {
                throw refusal(document, "expected lines of the form 'key: value', with a space after the colon");
            }
            top = mapping;
        }
        if (top == null) {
            throw new BadInputException(source + ": the file is empty; write lines of the form 'key: value'");
        }
        return top;
    }

    private Node convert(org.yaml.snakeyaml.nodes.Node node, Place place, int depth) {
        if (depth > MAX_DEPTH || ++values > MAX_VALUES) {
            throw refusal(
                    node,
                    "with its aliases expanded, the file is over the limit of " + MAX_DEPTH + " levels or " + MAX_VALUES
                            + " values; write it out more plainly");
        }
        if (node.getTag().isSecondary()) {
            throw refusal(node, "a value that starts with ! is a YAML tag; put the value in quotes");
        }
        if (node instanceof ScalarNode scalar) {
            Node.Style style = style(scalar);
            return new Node.Scalar(style == Node.Style.ABSENT ? "" : scalar.getValue(), style, place);
        }
        if (node instanceof SequenceNode sequence) {
            return new Node.Sequence(
                    sequence.getValue().stream()
                            .map(item -> convert(item, placeOf(item), depth + 1))
                            .toList(),
                    place);
        }
        return mapping((MappingNode) node, place, depth);
    }

    private Node.Mapping mapping(MappingNode node, Place place, int depth) {
        if (node.getValue().size() > MAX_KEYS) {
            throw refusal(node, "this map is over the limit of " + MAX_KEYS + " keys; is it the right file?");
        }
        Map<String, Node> entries = new LinkedHashMap<>();
        List<Node> merged = new ArrayList<>();
        for (NodeTuple entry : node.getValue()) {
            if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                throw refusal(entry.getKeyNode(), "a key must be plain text");
            }
            Node value = convert(entry.getValueNode(), placeOf(key), depth + 1);
            if (key.getTag().equals(Tag.MERGE)) {
                merged.addAll(value instanceof Node.Sequence several ? several.items() : List.of(value));
                continue;
            }
            String name = Values.trim(key.getValue());
            Node earlier = entries.put(name, value);
            if (earlier != null) {
                throw refusal(
                        key,
                        Secrets.maskName(name) + " is a duplicate of the key on line "
                                + earlier.place().line() + "; keep one");
            }
        }
        for (Node base : merged) {
            if (!(base instanceof Node.Mapping mapping)) {
                throw new BadInputException(base.place() + ": << needs a map, or an alias of one");
            }
            mapping.entries().forEach(entries::putIfAbsent);
        }
        return new Node.Mapping(entries, place);
    }

    private Node.Style style(ScalarNode scalar) {
        int first = scalar.getStartMark().getLine();
        int last = scalar.getEndMark().getLine();
        if (scalar.getTag().equals(Tag.NULL)) {
            return Node.Style.ABSENT;
        }
        if (scalar.isPlain()) {
            return last > first ? Node.Style.JOINED : Node.Style.BARE;
        }
        if (scalar.getScalarStyle() == ScalarStyle.FOLDED) {
            long written = lines.stream()
                    .limit(last)
                    .skip(first + 1L)
                    .filter(line -> !line.isBlank())
                    .count();
            long read =
                    scalar.getValue().lines().filter(line -> !line.isBlank()).count();
            return read < written ? Node.Style.JOINED : Node.Style.QUOTED;
        }
        return scalar.getScalarStyle() == ScalarStyle.LITERAL ? Node.Style.BLOCK : Node.Style.QUOTED;
    }

    private Place placeOf(org.yaml.snakeyaml.nodes.Node node) {
        return new Place(source, node.getStartMark().getLine() + 1);
    }

    private BadInputException refusal(org.yaml.snakeyaml.nodes.Node node, String message) {
        return new BadInputException(placeOf(node) + ": " + message);
    }
}
