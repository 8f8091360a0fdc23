package io.openmessaging.benchmark.config;

import org.jspecify.annotations.Nullable;

/**
 * The system that the flags choose in place of the one in each driver file, if any.
 *
 * @param embedded each run starts its own
 */
public record Target(boolean embedded, @Nullable String bootstrapServers) {
    public static final Target AS_WRITTEN = new Target(false, null);

    public Target {
        if (embedded && bootstrapServers != null) {
            throw new BadInputException(
                    "--embedded starts its own brokers, so it cannot go with --bootstrap-servers; keep one");
        }
    }
}
