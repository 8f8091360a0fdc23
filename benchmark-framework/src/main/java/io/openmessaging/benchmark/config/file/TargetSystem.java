package io.openmessaging.benchmark.config.file;

import io.openmessaging.benchmark.config.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * The system that the flags choose in place of the one in each driver file, if any.
 *
 * @param embedded each run starts its own
 */
public record TargetSystem(boolean embedded, @Nullable String bootstrapServers) {
    public static final TargetSystem AS_WRITTEN = new TargetSystem(false, null);

    public TargetSystem {
        if (embedded && bootstrapServers != null) {
            throw new BadInputException(
                    "--embedded starts its own brokers, so it cannot go with --bootstrap-servers; keep one");
        }
    }
}
