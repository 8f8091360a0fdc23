package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.testkit.DriverContract;
import java.util.OptionalInt;

class KafkaContractIT extends DriverContract {
    @Override
    protected BenchmarkDriver newDriver() {
        return new KafkaBenchmarkDriver();
    }

    @Override
    protected Settings driverFile() {
        return SharedBroker.file();
    }

    @Override
    protected OptionalInt refusedSize() {
        return OptionalInt.of(2 << 20);
    }
}
