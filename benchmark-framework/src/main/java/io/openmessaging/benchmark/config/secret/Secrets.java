package io.openmessaging.benchmark.config.secret;

import static io.openmessaging.benchmark.config.secret.Fingerprints.MASK;

import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.PropertiesText;
import io.openmessaging.benchmark.text.SecretNames;
import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Decides what may be shown and saved, in two steps. Credentials, known by name or form, are masked under any key. Of
 * the rest, only the values of {@link HarmlessKeys} stay. What either step hid is also taken out of messages.
 */
public final class Secrets {
    /** {@code name=value} inside a longer text: a JAAS line, a query or a connection string. */
    private static final Pattern PAIR = Pattern.compile(
            "(?<![\\w.-])([\\w.-]++)\\h*+=\\h*+(?=(\"(?:[^\"\\\\\n]++|\\\\.)*+\"?|'[^'\n]*+'?|[^\\s;&]++))");

    private static final Pattern USER_INFO = Pattern.compile("(?<=://)[^/\\s]+(?=@)");

    private static final Pattern PRIVATE_KEY =
            Pattern.compile("(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(-----END [A-Z ]*-----|\\z)");

    /** The parts of an address that are not its place: a URL's query or fragment, and {@code user:password@}. */
    private static final Pattern BESIDE_ADDRESS = Pattern.compile("(://[^\\s?#]{0,500}+[?#])([^\\s'\"]++)"
            + "|(?<![^\\s/,='\"])([^\\s:/@,='\"]{1,200}+:(?!//)[^\\s@]{1,500}+)(?=@)");

    /** What a message may quote of a longer value: what follows a name, and a mix of letters and digits. */
    private static final Pattern PIECE =
            Pattern.compile("(?i)(?<=[:=]|password |pass |token |secret |bearer |-p )[^\\s:=@\"',;&/]++"
                    + "|(?<![\\w+~-])(?=[\\w+~-]{0,99}\\d)[\\w+~-]{6,}+");

    /** Words, joined as in {@code s3.bucket} or {@code useTLS}. */
    private static final Pattern NAME = Pattern.compile("[A-Za-z][a-z]{0,24}+\\d{0,2}+"
            + "(?:[._-][a-z]{0,24}+\\d{0,3}+|[A-Z](?:[a-z]{1,24}+|[A-Z]{0,3}+(?![a-z\\d]))\\d{0,2}+){0,20}+");

    private static final Pattern AMOUNT =
            Pattern.compile("[+-]?\\d[\\d_.]{0,19}(?i:[kmgt]?i?b?|ms|s|min|h|d)(/s)?|true|false");

    /** Shorter values are masked only as whole words, or a password "test" would garble every message. */
    private static final int DISTINCTIVE_LENGTH = 8;

    private static final int WORD_LENGTH = 4;

    /** From this length on, a message may have been cut short in the middle of a secret. */
    private static final int LONG_MESSAGE = 300;

    /** So that no secret is broken up by masking a part of it. */
    private static final Comparator<String> LONGEST_FIRST =
            Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder());

    /** What files took from secret variables. Like the environment, it belongs to the whole process. */
    private static final Set<String> FROM_VARIABLES = new ConcurrentSkipListSet<>(LONGEST_FIRST);

    /** Libraries and the user's commands read these by themselves. */
    private static final List<String> IN_ENVIRONMENT = Stream.<Map<?, ?>>of(System.getenv(), System.getProperties())
            .flatMap(all -> all.entrySet().stream())
            .filter(entry -> SecretNames.mayBeSecret(entry.getKey().toString()))
            .map(entry -> entry.getValue().toString())
            .filter(value ->
                    value.length() >= DISTINCTIVE_LENGTH && !(value.startsWith("/") && new File(value).exists()))
            .toList();

    /** Each with whether it is masked inside longer words too. */
    private final Map<String, Boolean> values = new ConcurrentSkipListMap<>(LONGEST_FIRST);

    private final HarmlessKeys harmless;
    private final Settings withoutCredentials;
    private final Settings masked;

    public Secrets(Settings file) {
        IN_ENVIRONMENT.forEach(this::credential);
        harmless = new HarmlessKeys(file);
        withoutCredentials = new Settings(hideCredentials(file.asMap(), false));
        masked = new Settings(keepHarmlessIn("", withoutCredentials.asMap()));
    }

    /** Also keeps the secrets in a text that is hidden whole, such as a command, out of messages. */
    public void add(String text) {
        hide(hideInline(text, found -> MASK));
    }

    /** The file, fit to be shown and stored. */
    public Settings masked() {
        return masked;
    }

    /** The value of a dotted path into the file, fit to be shown and stored. */
    public String masked(String path, String value) {
        return keepHarmless(path, hideCredential(path, value, SecretNames.isSecret(path)))
                .toString();
    }

    /** Not fit to be shown: the file after the first step alone, over which plans of format 1 took their digests. */
    public Settings withoutCredentials() {
        return withoutCredentials;
    }

    /** A message with each secret value masked. */
    public String scrub(String text) {
        String clean = text.length() < LONG_MESSAGE ? text : withoutCutSecret(text);
        for (Map.Entry<String, Boolean> value : values.entrySet()) {
            clean = replace(clean, value.getKey(), value.getValue(), MASK);
        }
        return maskInline(clean);
    }

    private String withoutCutSecret(String text) {
        int start = text.length();
        for (Map.Entry<String, Boolean> known : values.entrySet()) {
            String value = known.getKey();
            for (int kept = WORD_LENGTH; known.getValue() && kept < Math.min(value.length(), LONG_MESSAGE); kept++) {
                if (text.regionMatches(text.length() - kept, value, 0, kept)) {
                    start = Math.min(start, text.length() - kept);
                }
            }
        }
        return start == text.length() ? text : text.substring(0, start) + MASK;
    }

    /** A failure's stack trace, fit for the log file. */
    public String stackTrace(Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return scrub(trace.toString());
    }

    /** A value that was given in order to be shown, such as a label's, but without what looks like a credential. */
    public static String mask(String name, String value) {
        Object rest = new Secrets(Settings.EMPTY).hideCredential(name, value, SecretNames.isSecret(name));
        return SecretNames.mayBeSecret(name)
                ? Fingerprints.ofHidden(rest.toString())
                : besideAddresses(rest.toString(), Fingerprints::ofHidden);
    }

    /** A value under a name that nothing declares: shown only if it is an amount. */
    public static String maskText(String name, String value) {
        return isAmount(value) ? mask(name, value) : Fingerprints.ofHidden(mask(name, value));
    }

    /** An unknown key. It may be a line of something else, such as a private key, unless it reads as a name. */
    public static String maskName(String name) {
        return NAME.matcher(name).matches() ? name : Fingerprints.ofHidden(name);
    }

    /** Masks what any text gives away by its form: passwords in pairs and URLs, and private keys. */
    public static String maskInline(String text) {
        return besideAddresses(new Secrets(Settings.EMPTY).hideInline(text, found -> MASK), found -> MASK);
    }

    /** Masks this value from now on, under whichever key it stands. */
    public static void hideEverywhere(String value) {
        FROM_VARIABLES.add(value);
    }

    public static boolean isAmount(String value) {
        return AMOUNT.matcher(value).matches();
    }

    private Map<String, Object> keepHarmlessIn(String prefix, Map<?, ?> section) {
        Map<String, Object> shown = new LinkedHashMap<>();
        section.forEach((key, value) -> {
            String name = key.toString();
            // In a block of properties any line is a key, and one without a value was hardly meant as one.
            boolean named = harmless.contains(prefix + name)
                    || (NAME.matcher(name).matches() && !value.toString().matches("=*"));
            if (!named) {
                remember(
                        name,
                        name.length() >= DISTINCTIVE_LENGTH
                                && !NAME.matcher(name).matches());
                remember(prefix + name, false);
            }
            shown.put(named ? name : Fingerprints.ofHidden(name), keepHarmless(prefix + name, value));
        });
        return shown;
    }

    private Object keepHarmless(String path, Object value) {
        if (value instanceof Map<?, ?> section) {
            return keepHarmlessIn(path + ".", section);
        }
        if (value instanceof List<?> list) {
            return list.stream()
                    .map(item -> item == null ? null : keepHarmless(path, item))
                    .toList();
        }
        String text = value.toString();
        if (harmless.holdsProperties(path) && !Fingerprints.ANY.matcher(text).matches()) {
            return keepHarmlessProperties(path, text);
        }
        if (harmless.contains(path)) {
            return value instanceof String ? besideAddresses(text, this::hide) : value;
        }
        return text.matches("true|false") ? value : hide(text);
    }

    private String keepHarmlessProperties(String path, String text) {
        Map<String, String> shown = new LinkedHashMap<>();
        try {
            keepHarmlessIn(path + ".", PropertiesText.parse(text))
                    .forEach((name, value) -> shown.put(name, value.toString()));
        } catch (IllegalArgumentException e) {
            return hide(text);
        }
        return PropertiesText.format(shown);
    }

    /** Most such values are ordinary, and messages keep the short words and the amounts that equal one. */
    private String hide(String value) {
        Stream.concat(Stream.of(value), pieces(value))
                .filter(part -> part.matches("\\d{8,}|\\p{L}{8,}") || !(isAmount(part) || part.matches("\\p{L}*")))
                .forEach(part -> remember(part, part.length() >= DISTINCTIVE_LENGTH && !part.matches("\\p{L}*|\\d*")));
        return Fingerprints.ofHidden(value);
    }

    private static Stream<String> pieces(String value) {
        String rest = Fingerprints.ANY.matcher(value).replaceAll("\n");
        return Stream.concat(
                rest.lines().map(String::strip).filter(line -> line.matches("\\S{16,}")),
                PIECE.matcher(rest).results().map(MatchResult::group));
    }

    private static String besideAddresses(String text, UnaryOperator<String> mask) {
        return BESIDE_ADDRESS
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) == null
                                ? mask.apply(found.group(3))
                                : found.group(1) + mask.apply(found.group(2))));
    }

    private Map<String, Object> hideCredentials(Map<?, ?> section, boolean secret) {
        Map<String, Object> shown = new LinkedHashMap<>();
        section.forEach((key, value) -> {
            String name = String.valueOf(key);
            if (value != null) {
                shown.put(
                        name,
                        hideCredential(
                                name, value, SecretNames.isSecret(name) || (secret && !SecretNames.isHarmless(name))));
            }
        });
        return shown;
    }

    private Object hideCredential(String name, Object value, boolean secret) {
        if (value instanceof Map<?, ?> section) {
            return hideCredentials(section, secret);
        }
        if (value instanceof List<?> list) {
            return list.stream()
                    .map(item -> item == null ? null : hideCredential(name, item, secret))
                    .toList();
        }
        if ((secret && !(value instanceof Boolean)) || FROM_VARIABLES.contains(value.toString())) {
            return hideWhole(value.toString());
        }
        if (value instanceof String text) {
            boolean block = name.endsWith("Config") || text.strip().contains("\n");
            String rest = block ? hideInProperties(text) : hideInline(text, Fingerprints::ofCredential);
            if (!block && !rest.equals(text)) {
                credential(text);
            }
            return rest;
        }
        return value;
    }

    private String hideWhole(String value) {
        if (value.isEmpty()) {
            return value;
        }
        // Its parts turn up in messages on their own.
        add(value);
        return Fingerprints.ofCredential(credential(value));
    }

    private String hideInProperties(String text) {
        text.lines().filter(line -> line.matches("\\s*[#!].*")).forEach(this::add);
        Map<String, String> properties;
        try {
            properties = PropertiesText.parse(PRIVATE_KEY.matcher(text).replaceAll(key -> hideWhole(key.group())));
        } catch (IllegalArgumentException e) {
            return hideWhole(text);
        }
        Map<String, String> shown = new LinkedHashMap<>();
        properties.forEach((name, value) -> shown.put(
                name, SecretNames.isSecret(name) ? hideWhole(value) : hideInline(value, Fingerprints::ofCredential)));
        // A secret may also stand in a comment, which writing the properties out again leaves behind.
        return shown.equals(properties)
                        && !SecretNames.isMentionedIn(text)
                        && hideInline(text, found -> MASK).equals(text)
                ? text
                : PropertiesText.format(shown);
    }

    private String hideInline(String text, UnaryOperator<String> mask) {
        String rest = text;
        for (String value : FROM_VARIABLES) {
            if (rest.contains(value)) {
                rest = replace(rest, credential(value), value.length() >= DISTINCTIVE_LENGTH, mask.apply(value));
            }
        }
        rest = PRIVATE_KEY.matcher(rest).replaceAll(key -> mask.apply(credential(key.group())));
        rest = USER_INFO.matcher(rest).replaceAll(user -> {
            credential(user.group().substring(user.group().indexOf(':') + 1));
            return mask.apply(user.group());
        });
        StringBuilder shown = new StringBuilder();
        Matcher pair = PAIR.matcher(rest);
        int copied = 0;
        while (pair.find()) {
            if (pair.start() >= copied && SecretNames.isSecret(pair.group(1))) {
                shown.append(rest, copied, pair.start(2))
                        .append(mask.apply(credential(pair.group(2).replaceAll("^[\"']|[\"']$", ""))));
                copied = pair.end(2);
            }
        }
        return shown.append(rest, copied, rest.length()).toString();
    }

    private String credential(String value) {
        remember(value, value.length() >= DISTINCTIVE_LENGTH);
        return value;
    }

    /** Also as a library may have encoded it. */
    private void remember(String value, boolean anywhere) {
        if (value.length() >= WORD_LENGTH && !value.startsWith(MASK)) {
            Stream.of(
                            value,
                            URLEncoder.encode(value, StandardCharsets.UTF_8),
                            Base64.getEncoder().encodeToString(value.getBytes(StandardCharsets.UTF_8)))
                    .forEach(form -> values.merge(form, anywhere, Boolean::logicalOr));
        }
    }

    private static String replace(String text, String value, boolean anywhere, String mask) {
        if (value.length() < WORD_LENGTH || !text.contains(value)) {
            return text;
        }
        return anywhere
                ? text.replace(value, mask)
                : text.replaceAll("(?<![\\w./-])" + Pattern.quote(value) + "(?![\\w/-]|\\.\\w)", mask);
    }
}
