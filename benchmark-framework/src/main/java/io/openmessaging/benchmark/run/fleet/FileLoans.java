package io.openmessaging.benchmark.run.fleet;

import io.openmessaging.benchmark.config.file.Drivers;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Configurable;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.usage.Zoned;
import io.openmessaging.benchmark.worker.RunCommand;
import io.openmessaging.benchmark.worker.Worker;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.Map;

/** Sends a worker the files that a driver file names. It asks first, so that a key travels only to a host that lacks it. */
public final class FileLoans {
    private static final int MOST_MEBIBYTES = 4;

    private FileLoans() {}

    /** The driver file for this worker and its zone, good until its run is closed. */
    public static Settings lend(Settings driver, Worker worker) throws InterruptedException {
        Settings placed = worker.zone()
                .map(zone -> Drivers.instantiate(driver) instanceof Zoned zoned ? zoned.inZone(driver, zone) : driver)
                .orElse(driver);
        return lend(placed, driver, worker);
    }

    /** For some keys of a driver file, which need not name the driver. */
    public static Settings lend(Settings keys, Settings driver, Worker worker) throws InterruptedException {
        if (keys.equals(Settings.EMPTY) || !(Drivers.instantiate(driver) instanceof Configurable described)) {
            return keys;
        }
        Map<String, String> onWorker = new LinkedHashMap<>();
        described.withPaths(keys, path -> onWorker.computeIfAbsent(path, same -> same));
        for (Map.Entry<String, String> path : onWorker.entrySet()) {
            File here = new File(path.getKey());
            if (here.isFile() && !worker.execute(new RunCommand.HasFile(path.getKey()))) {
                path.setValue(worker.execute(new RunCommand.BorrowFile(read(here))));
            }
        }
        return described.withPaths(keys, path -> onWorker.getOrDefault(path, path));
    }

    private static byte[] read(File file) {
        if (file.length() > MOST_MEBIBYTES << 20) {
            throw new BenchmarkException(
                    file + " is over " + MOST_MEBIBYTES + " MiB, too large to send; copy it to the worker");
        }
        try {
            return Files.readAllBytes(file.toPath());
        } catch (IOException e) {
            throw BenchmarkException.because("cannot read " + file, e);
        }
    }
}
