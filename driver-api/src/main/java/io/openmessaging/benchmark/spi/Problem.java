package io.openmessaging.benchmark.spi;

/**
 * Something wrong in a file. The framework adds the file and the line.
 *
 * @param key the dotted path, such as {@code replicationFactor} or {@code producerConfig.linger.ms}
 * @param message the cause and the fix
 * @param fatal whether it stops the command; otherwise it is a warning
 * @param ignored the key changes nothing, which a file may do but the command line may not
 */
public record Problem(String key, String message, boolean fatal, boolean ignored) {

    /** A warning when the key is in a file, which may serve other tools too, and an error when it was typed. */
    public static Problem ignored(String key, String message) {
        return new Problem(key, message, false, true);
    }

    public static Problem error(String key, String message) {
        return new Problem(key, message, true, false);
    }

    public static Problem warning(String key, String message) {
        return new Problem(key, message, false, false);
    }
}
