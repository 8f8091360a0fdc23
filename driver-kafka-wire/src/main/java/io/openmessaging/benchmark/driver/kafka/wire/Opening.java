package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.kafka.wire.network.ClientConnections;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** The wait for a new client's connections. */
final class Opening {
    private Opening() {}

    /** A client that fails to open, or whose thread is interrupted, is stopped. */
    static void await(CompletableFuture<?> opened, ClientConnections network) {
        RuntimeException failure;
        try {
            opened.get();
            return;
        } catch (ExecutionException e) {
            failure = (RuntimeException) Objects.requireNonNull(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            failure = new BenchmarkException("Interrupted while connecting to the leaders of "
                    + network.topic().name());
        }
        network.stop(BenchmarkException.because("the client did not open", failure));
        throw failure;
    }
}
