package capabilities;

import static capabilities.Library.client;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.spi.fault.Restartable;

/** {@code consumer-restart} needs {@code Capability.RESTARTS}. {@code Restartable} keeps a member's place meanwhile. */
abstract class StaticMember implements BenchmarkConsumer, Restartable {
    @Override
    public void closeForRestart() {
        client.disconnectAndKeepPlace();
    }
}
