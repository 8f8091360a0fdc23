package io.openmessaging.benchmark.text;

import java.util.regex.Pattern;

/** Tells by its name whether a key, a property or a variable holds a secret. */
public final class SecretNames {
    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i)passw(or)?d|passphrase|(^|[._-])(pwd|pass|sig)$|secret|token|credential|jaas\\.?config|user\\.?info"
                    + "|(access|account|api|private|keystore|sas|license)[._-]?key|connection[._-]?string|authorization|auth[._-]?(param|data)");
    /** Names such as {@code sasl.oauthbearer.token.endpoint.url} speak of a secret without holding one. */
    private static final Pattern HARMLESS_NAME = Pattern.compile(
            "([._-](?i:url|uri|endpoint|location|path|file|class|type|ms|seconds|provider|source|algorithm|enabled?)"
                    + "|Url|Uri|Endpoint|Location|Path|File|Class|Type|Ms|Seconds|Provider)$");

    private SecretNames() {}

    public static boolean isSecret(String name) {
        return isMentionedIn(name) && !isHarmless(name);
    }

    /** Wider, for where masking too much costs nothing: also any name that ends in a key, or in a short form of password. */
    public static boolean mayBeSecret(String name) {
        return isSecret(name)
                || name.matches("(.*[._-])?(?i:key|auth|pw|pin|cookie)|.*[a-z\\d](Key|Auth|Pass|Pwd|Pw|Pin)");
    }

    public static boolean isMentionedIn(String text) {
        return SECRET_NAME.matcher(text).find();
    }

    /** Not secret, even inside a section that is. */
    public static boolean isHarmless(String name) {
        return HARMLESS_NAME.matcher(name).find();
    }
}
