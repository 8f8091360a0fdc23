package io.openmessaging.benchmark.metrics;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** A stream's figures among a run's: {@code NAME@orders}, and {@code NAME@orders/billing} for one that has a source. */
public final class StreamNames {
    private StreamNames() {}

    public static String of(String figure, String stream) {
        int at = figure.indexOf('@');
        return at < 0 ? figure + "@" + stream : figure.substring(0, at + 1) + stream + "/" + figure.substring(at + 1);
    }

    /** For each of these streams, its entries under the names that they have within it. */
    public static <T> Map<String, Map<String, T>> split(Map<String, T> figures, Collection<String> streams) {
        Map<String, Map<String, T>> byStream = new LinkedHashMap<>();
        streams.forEach(stream -> byStream.put(stream, new TreeMap<>()));
        figures.forEach((name, value) -> {
            int at = name.indexOf('@');
            String[] source = name.substring(at + 1).split("/", 2);
            Map<String, T> own = at < 0 ? null : byStream.get(source[0]);
            if (own != null) {
                own.put(name.substring(0, at) + (source.length > 1 ? "@" + source[1] : ""), value);
            }
        });
        return byStream;
    }
}
