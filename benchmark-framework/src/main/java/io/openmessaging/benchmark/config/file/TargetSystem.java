package io.openmessaging.benchmark.config.file;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The system that the flags choose in place of the one in each driver file, if any.
 *
 * @param embedded each run starts its own
 */
public record TargetSystem(
        boolean embedded,
        @Nullable String bootstrapServers,
        @Nullable CommandConfig commandConfig) {
    public static final TargetSystem AS_WRITTEN = new TargetSystem(false, null, null);

    public TargetSystem {
        if (embedded && (bootstrapServers != null || commandConfig != null)) {
            throw new BadInputException("--embedded starts its own brokers, so it cannot go with "
                    + (bootstrapServers != null ? "--bootstrap-servers" : CommandConfig.FLAG) + "; keep one");
        }
    }

    /** Reads the file, once, since it may be a pipe. */
    public static TargetSystem of(
            boolean embedded, @Nullable String bootstrapServers, @Nullable String commandConfig, Path folder) {
        return new TargetSystem(
                embedded,
                bootstrapServers,
                commandConfig == null ? null : new CommandConfig(InputFile.locate(commandConfig, folder)));
    }

    /** What stands in for {@code --drivers}. Empty unless the flags name a system. */
    public List<InputFile> defaultDrivers() {
        return equals(AS_WRITTEN) ? List.of() : List.of(DriverFile.DEFAULT);
    }

    /** The properties of {@code --command-config}, and then these overrides, which therefore win. */
    List<Assignment> before(List<Assignment> overrides, BenchmarkDriver driver) {
        return commandConfig == null
                ? overrides
                : Stream.concat(commandConfig.overridesFor(driver).stream(), overrides.stream())
                        .toList();
    }
}
