package io.openmessaging.benchmark.config.file;

import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.loader.InstalledDriver;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capability.Capability;
import io.openmessaging.benchmark.spi.capability.Capable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.apache.bookkeeper.stats.NullStatsLogger;

/** Makes drivers from the class name in their files. */
public final class Drivers {
    private Drivers() {}

    /** The driver file may hold secrets, so only its owner can read it, and only while the driver does. */
    public static void initialize(BenchmarkDriver driver, byte[] yaml) throws IOException, InterruptedException {
        Path file = Files.createTempFile("driver-", ".yaml");
        try {
            Files.write(file, yaml);
            driver.initialize(file.toFile(), NullStatsLogger.INSTANCE);
        } finally {
            Files.deleteIfExists(file);
        }
    }

    /** A new instance, not initialized. Ask it what it is with {@code instanceof} and the API's interfaces only. */
    public static BenchmarkDriver instantiate(Settings file) {
        return InstalledDriver.of(file).newInstance();
    }

    public static Set<Capability> capabilities(Settings file) {
        return instantiate(file) instanceof Capable driver ? driver.capabilities(file) : Set.of();
    }
}
