package capabilities;

import static capabilities.Library.client;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.spi.Pausable;
import io.openmessaging.benchmark.spi.ReportsLag;
import java.util.OptionalLong;

/**
 * {@code Pausable} builds a backlog without blocking in the callback. {@code ReportsLag} tells lost messages from late
 * ones.
 */
abstract class PausableConsumer implements BenchmarkConsumer, Pausable, ReportsLag {
    @Override
    public void pause() {
        client.setFetching(false);
    }

    @Override
    public void resume() {
        client.setFetching(true);
    }

    @Override
    public OptionalLong lag() {
        return OptionalLong.of(client.lastKnownLag());
    }
}
