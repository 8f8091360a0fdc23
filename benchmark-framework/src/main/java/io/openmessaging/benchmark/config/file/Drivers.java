package io.openmessaging.benchmark.config.file;

import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

    /** A new instance, not initialized. A class that is no driver is refused before any of its code runs. */
    public static BenchmarkDriver instantiate(Settings file) {
        String name = file.text("driverClass")
                .orElseThrow(() -> new BenchmarkException("driverClass is missing; name the driver's class"));
        try {
            Class<?> type = Class.forName(name, false, Drivers.class.getClassLoader());
            if (!BenchmarkDriver.class.isAssignableFrom(type)) {
                throw new BenchmarkException(name + " is not a driver: it does not implement BenchmarkDriver");
            }
            return type.asSubclass(BenchmarkDriver.class).getConstructor().newInstance();
        } catch (ClassNotFoundException e) {
            throw new BenchmarkException(
                    "the class " + name + " was not found; check its spelling, and put its jar in lib/ or on CLASSPATH",
                    e);
        } catch (NoSuchMethodException e) {
            throw new BenchmarkException(name + " needs a public constructor without arguments", e);
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new BenchmarkException(name + " could not be loaded: " + BenchmarkException.describe(e), e);
        }
    }
}
