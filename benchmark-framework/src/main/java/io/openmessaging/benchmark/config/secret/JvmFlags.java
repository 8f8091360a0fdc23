package io.openmessaging.benchmark.config.secret;

import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Masks the secrets in a JVM's flags. */
public final class JvmFlags {
    /** Flags whose texts are the JVM's or the launcher's own. Any other may be a password, or a command. */
    private static final Pattern JVM_OWN =
            Pattern.compile("--.*|-Xlog.*|-XX:(?!On).*|-D(java|jdk|sun|file|user|zone|brokerlab)\\..*");

    /** A value may have spaces too, and a command has flags of its own. */
    private static final Pattern GAP = Pattern.compile(
            " (?=-D[\\w.-]+(=| |$)|-X(X:|[a-z])|--(add|enable|patch)-|-(javaagent|agentlib|agentpath|verbose):)");

    private JvmFlags() {}

    public static String mask(String flag) {
        String[] parts = flag.split("=", 2);
        if (parts.length == 1) {
            return flag;
        }
        return parts[0] + "="
                + (JVM_OWN.matcher(parts[0]).matches()
                        ? Secrets.mask(parts[0], parts[1])
                        : Secrets.maskText(parts[0], parts[1]));
    }

    /** Flags that were joined by spaces. */
    public static String maskJoined(String flags) {
        return GAP.splitAsStream(flags).map(JvmFlags::mask).collect(Collectors.joining(" "));
    }
}
