package io.openmessaging.benchmark.text;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Java-properties text, as driver files hold it in their configuration blocks. */
public final class PropertiesText {
    private PropertiesText() {}

    /** A new, changeable map in the order written. Spaces after a value are dropped, as Kafka drops them. */
    public static Map<String, String> parse(String text) {
        Map<String, String> ordered = new LinkedHashMap<>();
        Properties reader = new Properties() {
            @Override
            public synchronized @Nullable Object put(Object key, Object value) {
                return ordered.put(key.toString(), value.toString().strip());
            }
        };
        try {
            reader.load(new StringReader(text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return ordered;
    }

    public static String format(Map<String, String> properties) {
        StringBuilder text = new StringBuilder();
        properties.forEach((key, value) -> text.append(escape(key).replaceAll("[=: #!]", "\\\\$0"))
                .append('=')
                .append(escape(value))
                .append('\n'));
        return text.toString();
    }

    private static String escape(String text) {
        return text.replace("\\", "\\\\")
                .replace("\n", "\\n")
                .replace("\r", "\\r")
                .replace("\t", "\\t")
                .replace("\f", "\\f");
    }
}
