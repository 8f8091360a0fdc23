package io.openmessaging.benchmark.result;

import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.spi.CleansUp;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.operation.OperationDriver;
import java.nio.file.Path;

/**
 * What a saved run made and did not remove.
 *
 * @param file its {@code run.json}
 * @param driver as saved, and so with secrets masked
 */
public record Leftovers(Path file, Created created, Settings driver, boolean embedded) {
    /** Drivers written for OMB cannot delete. */
    public static boolean canBeRemovedBy(Settings driverFile) {
        BenchmarkDriver driver = Drivers.instantiate(driverFile);
        return driver instanceof CleansUp || driver instanceof OperationDriver;
    }
}
