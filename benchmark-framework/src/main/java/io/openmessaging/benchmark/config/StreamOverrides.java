package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.PropertiesText;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * What streams change in the driver file. It is kept in the resolved file, and so is masked, saved and compared with
 * the rest. It holds only what differs, so that it can be laid over the file after embedded services have changed that.
 */
public final class StreamOverrides {
    public static final String KEY = "streamOverrides";

    private StreamOverrides() {}

    /** Empty for a stream that takes the file as it is. */
    public static Settings of(Settings driver, String stream) {
        return driver.section(KEY).section(stream);
    }

    /** The file as one stream's clients get it. */
    public static Settings fileOf(Settings driver, String stream) {
        return layOver(driver.without(KEY), of(driver, stream));
    }

    public static Settings layOver(Settings file, Settings overrides) {
        Map<String, Object> changed = new LinkedHashMap<>(file.asMap());
        overrides.asMap().forEach((key, value) -> {
            if (value instanceof Map) {
                changed.put(key, layOver(file.section(key), overrides.section(key)));
            } else if (holdsProperties(key, value)) {
                Map<String, String> properties = file.properties(key);
                properties.putAll(overrides.properties(key));
                changed.put(key, PropertiesText.format(properties));
            } else {
                changed.put(key, value);
            }
        });
        return new Settings(changed);
    }

    /** What must be laid over the file to give the other. */
    public static Settings difference(Settings file, Settings other) {
        Map<String, Object> differing = new LinkedHashMap<>();
        other.asMap().forEach((key, value) -> {
            if (value.equals(file.asMap().get(key))) {
                return;
            }
            if (value instanceof Map) {
                differing.put(key, difference(file.section(key), other.section(key)));
            } else if (holdsProperties(key, value)) {
                Map<String, String> properties = new TreeMap<>(other.properties(key));
                properties.entrySet().removeAll(file.properties(key).entrySet());
                differing.put(key, properties.isEmpty() ? null : PropertiesText.format(properties));
            } else {
                differing.put(key, value);
            }
        });
        return new Settings(differing);
    }

    private static boolean holdsProperties(String key, Object value) {
        return key.endsWith("Config") && value instanceof String;
    }
}
