package io.openmessaging.benchmark.driver.tiered.embedded;

import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An embedded store for tests, and a driver file that points at it. */
public record RunningStore(Service service, Settings file) implements AutoCloseable {
    private static RunningStore shared;

    public static RunningStore start(Settings file, long storedBytes) {
        List<Service> started = new ArrayList<>();
        Settings pointed = StoreEmbedding.embed(file, storedBytes, (kind, request) -> {
            started.add(new EmbeddedStoreProvider().start(request, Path.of("target")));
            return started.get(0);
        });
        return new RunningStore(started.get(0), pointed);
    }

    /** One for all tests in this JVM, with which it ends. Do not close it. */
    public static synchronized RunningStore shared() {
        if (shared == null) {
            shared = start(Settings.EMPTY, 0);
        }
        return shared;
    }

    @Override
    public void close() {
        service.close();
    }
}
