package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.testkit.DriverContract;
import java.util.OptionalInt;

class TransactionsContractIT extends DriverContract {
    @Override
    protected BenchmarkDriver newDriver() {
        return new KafkaBenchmarkDriver();
    }

    /** The contract's counts are no multiples of this size, so each test ends on a partly filled transaction. */
    @Override
    protected Settings driverFile() {
        return SharedBroker.file().with("requestsPerTransaction", 70).with("transactionLinger", "20ms");
    }

    @Override
    protected OptionalInt refusedSize() {
        return OptionalInt.of(2 << 20);
    }
}
