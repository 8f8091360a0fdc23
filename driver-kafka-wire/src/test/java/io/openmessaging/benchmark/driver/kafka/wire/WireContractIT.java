package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.testkit.DriverContract;
import java.time.Duration;
import java.util.OptionalInt;

class WireContractIT extends DriverContract {
    @Override
    protected BenchmarkDriver newDriver() {
        return new KafkaWireDriver();
    }

    @Override
    protected Settings driverFile() {
        return OneBroker.FILE;
    }

    @Override
    protected OptionalInt refusedSize() {
        return OptionalInt.of(2 << 20);
    }

    @Override
    protected Duration quiet() {
        return Duration.ofMillis(150);
    }
}
