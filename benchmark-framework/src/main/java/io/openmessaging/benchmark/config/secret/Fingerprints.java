package io.openmessaging.benchmark.config.secret;

import io.openmessaging.benchmark.config.BadInputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * What stands for a value that is not shown: its kind, the id of a key, and an HMAC under that key. The key is the
 * user's and is in no result, since a hash that a reader can compute lets the reader try passwords.
 */
public final class Fingerprints {
    public static final String VARIABLE = "BENCHMARK_FINGERPRINT_KEY";

    /** Alone, it stands in messages, and for a credential in results of format 1. */
    static final String MASK = "***";

    static final Pattern ANY = Pattern.compile("\\*\\*\\*(?:(secret|hidden)-(\\p{XDigit}{6})-\\p{XDigit}{10})?");

    private static final int LEAST_KEY_LENGTH = 32;
    private static @Nullable String key;

    private Fingerprints() {}

    /** For what only admits a client. It cannot change a result, so it may change within a study. */
    static String ofCredential(String value) {
        return ANY.matcher(value).matches() ? value : of("secret", value);
    }

    /** For any other value. The credentials inside it keep fingerprints of their own, after this one. */
    static String ofHidden(String value) {
        if (ANY.matcher(value).replaceAll("").isEmpty()) {
            return value;
        }
        StringBuilder all = new StringBuilder(of("hidden", withoutCredentials(value)));
        ANY.matcher(value).results().forEach(inner -> all.append(inner.group()));
        return all.toString();
    }

    /** The same text for any credentials. */
    public static String withoutCredentials(String text) {
        return ANY.matcher(text).replaceAll(found -> "secret".equals(found.group(1)) ? MASK : found.group());
    }

    /** Whether two saved values are known to differ. Nothing is known of a part that was masked under another key. */
    public static boolean differ(String one, String other) {
        return one.startsWith(MASK) == other.startsWith(MASK)
                ? differInParts(one, other)
                : differInParts(one.startsWith(MASK) ? one : other, ofHidden(one.startsWith(MASK) ? other : one));
    }

    private static boolean differInParts(String one, String other) {
        List<MatchResult> first = ANY.matcher(one).results().toList();
        List<MatchResult> second = ANY.matcher(other).results().toList();
        return !ANY.matcher(one).replaceAll(MASK).equals(ANY.matcher(other).replaceAll(MASK))
                || IntStream.range(0, first.size())
                        .anyMatch(i -> Objects.equals(
                                        first.get(i).group(2), second.get(i).group(2))
                                && !first.get(i).group().equals(second.get(i).group()));
    }

    private static String of(String kind, String value) {
        return MASK + kind + "-" + hmac("id", 3) + "-" + hmac(kind + value, 5);
    }

    private static String hmac(String text, int bytes) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key().getBytes(StandardCharsets.UTF_8), mac.getAlgorithm()));
            return HexFormat.of().formatHex(mac.doFinal(text.getBytes(StandardCharsets.UTF_8)), 0, bytes);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static synchronized String key() {
        if (key == null) {
            String given = Objects.requireNonNullElse(System.getenv(VARIABLE), "");
            if (!given.isEmpty() && given.length() < LEAST_KEY_LENGTH) {
                throw new BadInputException(VARIABLE
                        + " could be guessed; give it 32 or more random characters, as from openssl rand -hex 16");
            }
            key = given.isEmpty()
                    ? keyIn(Path.of(System.getProperty("user.home"), ".brokerlab", "fingerprint-key"))
                    : given;
        }
        return key;
    }

    /** Made on first use, for its owner alone. Where it cannot be kept, it lasts as long as the process. */
    static String keyIn(Path file) {
        String fresh = UUID.randomUUID().toString();
        try {
            if (!Files.exists(file)) {
                Path next = Files.createTempFile(Files.createDirectories(file.resolveSibling("")), "key", "");
                try {
                    Files.move(Files.writeString(next, fresh), file);
                } finally {
                    Files.deleteIfExists(next);
                }
            }
            String kept = Files.readString(file).strip();
            return kept.length() < LEAST_KEY_LENGTH ? fresh : kept;
        } catch (IOException e) {
            return fresh;
        }
    }
}
