package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.TypedKey;
import io.openmessaging.benchmark.text.PropertiesText;
import io.openmessaging.benchmark.text.SecretNames;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The secret values in a driver file, and the means to keep them out of logs and results. */
public final class Secrets {
    private static final String MASK = "***";
    /** {@code name=value} inside a longer text: a JAAS line, a query or a connection string. */
    private static final Pattern PAIR = Pattern.compile(
            "(?<![\\w.-])([\\w.-]++)\\h*+=\\h*+(?=(\"(?:[^\"\\\\\n]++|\\\\.)*+\"?|'[^'\n]*+'?|[^\\s;&]++))");

    private static final Pattern USER_INFO = Pattern.compile("(?<=://)[^/\\s]+(?=@)");
    private static final Pattern PRIVATE_KEY =
            Pattern.compile("(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(-----END [A-Z ]*-----|\\z)");
    /** Shorter values are masked only as whole words, or a password "test" would garble every message. */
    private static final int DISTINCTIVE_LENGTH = 8;

    private static final int WORD_LENGTH = 4;

    /** Longest first, so that no secret is broken up by masking a part of it. */
    private final Set<String> values =
            new TreeSet<>(Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    /** What files took from secret variables. Like the environment, it belongs to the whole process. */
    private static final Set<String> FROM_VARIABLES = ConcurrentHashMap.newKeySet();

    private static final Set<String> DECLARED = ConcurrentHashMap.newKeySet();

    private final Settings masked;

    public Secrets(Settings file) {
        masked = new Settings(hideAll(file.asMap(), false));
    }

    /** The file, fit to be shown and stored. */
    public Settings masked() {
        return masked;
    }

    /** A message with each secret value masked. */
    public String scrub(String text) {
        return maskInline(hideValues(text, values));
    }

    private static String hideValues(String text, Set<String> values) {
        String clean = text;
        for (String value : values) {
            if (value.length() >= DISTINCTIVE_LENGTH) {
                clean = clean.replace(value, MASK);
            } else if (value.length() >= WORD_LENGTH) {
                clean = clean.replaceAll("(?<![\\w./-])" + Pattern.quote(value) + "(?![\\w/-]|\\.\\w)", MASK);
            }
        }
        return clean;
    }

    /** A failure's stack trace, fit for the log file. */
    public String stackTrace(Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return scrub(trace.toString());
    }

    /** One value, given outside a file, fit to be shown and stored. */
    public static String mask(String name, String value) {
        return new Secrets(Settings.EMPTY.with(name, value)).masked().text(name).orElse("");
    }

    /** Masks what any text gives away by its form: passwords in pairs and URLs, and private keys. */
    public static String maskInline(String text) {
        return new Secrets(Settings.EMPTY).hideInline(text);
    }

    /** Masks the keys that a driver declares secret from now on, in whichever file they stand. */
    public static void declare(List<Key> keys) {
        for (Key key : keys) {
            if (key instanceof TypedKey<?> typed && typed.isSecret()) {
                DECLARED.add(key.name().toLowerCase(Locale.ROOT));
            }
            declare(key.children());
        }
    }

    /** Masks this value from now on, under whichever key it stands. */
    public static void hideEverywhere(String value) {
        FROM_VARIABLES.add(value);
    }

    private static boolean isSecret(String name) {
        return SecretNames.isSecret(name)
                || DECLARED.contains(name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT));
    }

    private Map<String, Object> hideAll(Map<?, ?> section, boolean secret) {
        Map<String, Object> shown = new LinkedHashMap<>();
        section.forEach((key, value) -> {
            String name = String.valueOf(key);
            if (value != null) {
                shown.put(name, hide(name, value, isSecret(name) || (secret && !SecretNames.isHarmless(name))));
            }
        });
        return shown;
    }

    private Object hide(String name, Object value, boolean secret) {
        if (value instanceof Map<?, ?> section) {
            return hideAll(section, secret);
        }
        if (value instanceof List<?> list) {
            return list.stream()
                    .map(item -> item == null ? null : hide(name, item, secret))
                    .toList();
        }
        if (secret && !(value instanceof Boolean)) {
            return hideWhole(value.toString());
        }
        if (value instanceof String text) {
            boolean block = name.endsWith("Config") || text.strip().contains("\n");
            return block ? hideInProperties(text) : hideInline(text);
        }
        return FROM_VARIABLES.contains(value.toString()) ? MASK : value;
    }

    private String hideWhole(String value) {
        if (value.isEmpty()) {
            return value;
        }
        values.add(value);
        // Its parts turn up in messages on their own.
        hideInline(value);
        return MASK;
    }

    private String hideInProperties(String text) {
        Map<String, String> properties;
        try {
            properties = PropertiesText.parse(PRIVATE_KEY.matcher(text).replaceAll(key -> hideKey(key.group())));
        } catch (IllegalArgumentException e) {
            return hideWhole(text);
        }
        Map<String, String> shown = new LinkedHashMap<>();
        properties.forEach((name, value) -> shown.put(name, isSecret(name) ? hideWhole(value) : hideInline(value)));
        // A secret may also stand in a comment, which writing the properties out again leaves behind.
        return shown.equals(properties)
                        && !SecretNames.isMentionedIn(text)
                        && hideInline(text).equals(text)
                ? text
                : PropertiesText.format(shown);
    }

    private String hideKey(String key) {
        values.add(key);
        return MASK;
    }

    private String hideInline(String text) {
        String rest = PRIVATE_KEY.matcher(hideValues(text, FROM_VARIABLES)).replaceAll(key -> hideKey(key.group()));
        rest = USER_INFO
                .matcher(rest)
                .replaceAll(user -> hideKey(user.group().substring(user.group().indexOf(':') + 1)));
        StringBuilder shown = new StringBuilder();
        Matcher pair = PAIR.matcher(rest);
        int copied = 0;
        while (pair.find()) {
            if (pair.start() >= copied && isSecret(pair.group(1))) {
                shown.append(rest, copied, pair.start(2))
                        .append(hideKey(pair.group(2).replaceAll("^[\"']|[\"']$", "")));
                copied = pair.end(2);
            }
        }
        return shown.append(rest, copied, rest.length()).toString();
    }
}
