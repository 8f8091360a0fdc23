package io.openmessaging.benchmark.spi;

/**
 * Something wrong in a file. The framework adds the file and the line.
 *
 * @param key the dotted path, such as {@code replicationFactor} or {@code producerConfig.linger.ms}
 * @param message the cause and the fix
 * @param fatal whether it stops the command; otherwise it is a warning
 */
public record Problem(String key, String message, boolean fatal) {
    public static Problem error(String key, String message) {
        return new Problem(key, message, true);
    }

    public static Problem warning(String key, String message) {
        return new Problem(key, message, false);
    }
}
