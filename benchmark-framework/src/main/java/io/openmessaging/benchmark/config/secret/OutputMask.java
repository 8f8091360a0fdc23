package io.openmessaging.benchmark.config.secret;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Masks another program's output, a line at a time and in order. Gives nothing for a line that is all secret. */
public final class OutputMask implements Function<String, Optional<String>> {
    /** A JVM repeats the flags that it took from a variable. */
    private static final Pattern JVM_FLAGS = Pattern.compile("(Picked up \\w+: )(.*)");

    private static final Pattern KEY_LINE = Pattern.compile("\\s*([A-Za-z0-9+/=]*|[\\w-]+: \\S+|-----END .*)\\s*");

    private final UnaryOperator<String> scrub;
    private boolean inPrivateKey;

    /** Takes {@link Secrets#scrub}, or its like. */
    public OutputMask(UnaryOperator<String> scrub) {
        this.scrub = scrub;
    }

    @Override
    public Optional<String> apply(String line) {
        if (inPrivateKey && KEY_LINE.matcher(line).matches()) {
            inPrivateKey = !line.contains("-----END ");
            return Optional.empty();
        }
        inPrivateKey = line.contains("PRIVATE KEY-----") && !line.contains("-----END ");
        return Optional.of(scrub.apply(JVM_FLAGS
                .matcher(line)
                .replaceFirst(
                        found -> Matcher.quoteReplacement(found.group(1) + JvmFlags.maskJoined(found.group(2))))));
    }
}
