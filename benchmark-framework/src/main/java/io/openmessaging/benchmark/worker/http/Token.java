package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.config.BadInputException;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.UUID;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.jspecify.annotations.Nullable;

/** The secret that opens one of a worker's ports. It has no text form, so that it cannot reach a log. */
public final class Token {
    public static final String VARIABLE = "BENCHMARK_WORKER_TOKEN";
    public static final String METRICS_VARIABLE = "BENCHMARK_METRICS_TOKEN";

    private static final int STRETCH_ROUNDS = 200_000;

    private final String variable;
    private final String secret;

    private Token(String variable, String secret) {
        this.variable = variable;
        this.secret = secret;
    }

    /** Empty when the variable is unset or blank. A short one is refused, since guesses can be tested offline. */
    public static Optional<Token> of(String variable, @Nullable String text) {
        if (text == null || text.isBlank()) {
            return Optional.empty();
        }
        if (!text.strip().matches("[!-~]{16,1024}")) {
            throw new BadInputException(variable + " takes 16 to 1024 ASCII letters, digits and punctuation marks;"
                    + " make one with: openssl rand -hex 32");
        }
        return Optional.of(new Token(variable, text.strip()));
    }

    /** One that nobody has, which keeps a port shut. */
    public static Token unknown(String variable) {
        return new Token(variable, UUID.randomUUID().toString());
    }

    public boolean sameAs(Token other) {
        return admits(other.authorization());
    }

    String variable() {
        return variable;
    }

    String authorization() {
        return "Bearer " + secret;
    }

    boolean admits(@Nullable String offered) {
        return offered != null
                && MessageDigest.isEqual(
                        offered.getBytes(StandardCharsets.UTF_8),
                        authorization().getBytes(StandardCharsets.UTF_8));
    }

    /** Slow on purpose. The salt is fixed, so that a coordinator pays once for any number of workers. */
    SecretKey stretch() throws GeneralSecurityException {
        byte[] salt = "Brokerlab worker certificate".getBytes(StandardCharsets.US_ASCII);
        return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                .generateSecret(new PBEKeySpec(secret.toCharArray(), salt, STRETCH_ROUNDS, 256));
    }
}
