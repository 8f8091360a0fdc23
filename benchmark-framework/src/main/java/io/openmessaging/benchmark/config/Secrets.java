package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.spi.Settings;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The secret values in a driver file, and the means to keep them out of logs and results. */
public final class Secrets {
    private static final String MASK = "***";
    private static final Pattern SECRET_NAME =
            Pattern.compile("(?i).*(password|secret|token|jaas\\.config|access.?key|keystore\\.key|user\\.info).*");

    private final Set<String> values = new HashSet<>();
    private final Settings masked;

    public Secrets(Settings file) {
        masked = mask(file);
    }

    /** The file, fit to be shown and stored. */
    public Settings masked() {
        return masked;
    }

    /** A message with each secret value masked. */
    public String scrub(String text) {
        String clean = text;
        for (String value : values) {
            clean = clean.replace(value, MASK);
        }
        return clean;
    }

    private Settings mask(Settings section) {
        Settings result = section;
        for (Map.Entry<String, Object> entry : section.asMap().entrySet()) {
            String key = entry.getKey();
            if (entry.getValue() instanceof Map) {
                result = result.with(key, mask(section.section(key)));
            } else if (hide(key, entry.getValue().toString())) {
                result = result.with(key, MASK);
            } else if (key.endsWith("Config")) {
                for (Map.Entry<String, String> property :
                        section.properties(key).entrySet()) {
                    if (hide(property.getKey(), property.getValue())) {
                        result = result.withProperty(key, property.getKey(), MASK);
                    }
                }
            }
        }
        return result;
    }

    private boolean hide(String name, String value) {
        boolean secret = !value.isEmpty() && SECRET_NAME.matcher(name).matches();
        if (secret) {
            values.add(value);
        }
        return secret;
    }
}
