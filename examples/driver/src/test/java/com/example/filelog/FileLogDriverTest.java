package com.example.filelog;

import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.testkit.DriverContract;
import java.util.OptionalInt;

class FileLogDriverTest extends DriverContract {
    @Override
    protected BenchmarkDriver newDriver() {
        return new FileLogDriver();
    }

    @Override
    protected Settings driverFile() {
        return Settings.parse("sync: false");
    }

    @Override
    protected OptionalInt refusedSize() {
        return OptionalInt.of(FileLog.MAX_SIZE + 1);
    }
}
