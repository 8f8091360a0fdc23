package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.testkit.DriverContract;

class ShareContractIT extends DriverContract {
    @Override
    protected BenchmarkDriver newDriver() {
        return new KafkaBenchmarkDriver();
    }

    @Override
    protected Settings driverFile() {
        return SharedBroker.file().with("groupType", "share").with("consumerConfig", "fetch.max.wait.ms=100");
    }
}
