package io.openmessaging.benchmark.config.file;

import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.spi.Key;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Follows a dotted path into a driver file, where dots separate sections and also stand inside property names. */
final class DriverOverride {
    private DriverOverride() {}

    static Node.Mapping apply(Assignment override, Node.Mapping file, List<Key> table, Problems problems) {
        try {
            return set(file, override.path(), override, table);
        } catch (IllegalArgumentException e) {
            problems.error(override.place(), String.valueOf(e.getMessage()));
            return file;
        }
    }

    private static Node.Mapping set(Node.Mapping section, String path, Assignment override, List<Key> table) {
        String[] parts = path.split("\\.", 2);
        if (parts[0].isEmpty() || path.endsWith(".")) {
            throw new IllegalArgumentException(
                    "a name is missing beside a dot; write it like driver.producerConfig.acks");
        }
        if (parts.length == 1 || section.has(path)) {
            return section.with(path, override.node());
        }
        Optional<Key> key = new KeyTable(table).find(parts[0]);
        Node inner = section.find(parts[0]).orElse(new Node.Mapping(Map.of(), override.place()));
        if (key.map(known -> known.type() == Key.Type.PROPERTIES).orElse(looksLikeProperties(parts[0], section))) {
            if (inner instanceof Node.Sequence
                    || (inner instanceof Node.Scalar text && text.style() == Node.Style.JOINED)) {
                throw new IllegalArgumentException(
                        parts[0] + " at " + inner.place() + " must start with '" + parts[0] + ": |'");
            }
            Node.PropertyBlock.Line line =
                    new Node.PropertyBlock.Line(parts[1], Node.PropertyBlock.join(override.node()), override.place());
            return section.with(parts[0], Node.PropertyBlock.of(inner).with(line));
        }
        if (inner instanceof Node.Mapping mapping
                && key.map(known -> known.type() == Key.Type.SECTION).orElse(true)) {
            return section.with(
                    parts[0],
                    set(mapping, parts[1], override, key.map(Key::children).orElse(List.of())));
        }
        throw new IllegalArgumentException(parts[0] + " has no keys inside it; set it as a whole");
    }

    /** For a driver that does not describe its file. OMB's drivers keep properties in texts named ...Config. */
    private static boolean looksLikeProperties(String name, Node.Mapping section) {
        return section.find(name)
                .map(node -> node instanceof Node.PropertyBlock
                        || (node instanceof Node.Scalar text
                                && (text.style() == Node.Style.BLOCK || name.endsWith("Config"))))
                .orElse(name.endsWith("Config"));
    }
}
