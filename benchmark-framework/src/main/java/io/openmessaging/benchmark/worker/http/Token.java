package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.config.BadInputException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The secret that a coordinator shares with its workers. It has no text form, so that it cannot reach a log. */
public final class Token {
    public static final String VARIABLE = "BENCHMARK_WORKER_TOKEN";

    private final String authorization;

    private Token(String secret) {
        authorization = "Bearer " + secret;
    }

    /** Empty when the variable is unset or blank. */
    public static Optional<Token> of(@Nullable String text) {
        if (text == null || text.isBlank()) {
            return Optional.empty();
        }
        if (!text.strip().matches("[!-~]{1,1024}")) {
            throw new BadInputException(VARIABLE + " may hold only ASCII letters, digits and punctuation;"
                    + " make one with: openssl rand -hex 32");
        }
        return Optional.of(new Token(text.strip()));
    }

    String authorization() {
        return authorization;
    }

    boolean admits(@Nullable String offered) {
        return offered != null
                && MessageDigest.isEqual(
                        offered.getBytes(StandardCharsets.UTF_8), authorization.getBytes(StandardCharsets.UTF_8));
    }
}
