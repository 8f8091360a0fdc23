package io.openmessaging.benchmark.planted;

import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.spi.fault.SystemState;
import io.openmessaging.benchmark.spi.fault.SystemWatch;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;

/** What a {@link WatchedDriver} sees of its system, and what was done to it. */
public final class PlantedWatch implements SystemWatch {
    public final List<String> steps = new CopyOnWriteArrayList<>();
    public volatile boolean replicated = true;
    public volatile boolean blind;
    public volatile boolean ignoresPauses;
    public volatile CountDownLatch moveMayEnd = new CountDownLatch(0);
    volatile Consumer<SystemEvent> events = event -> {};

    public void tell(SystemEvent event) {
        if (!blind) {
            events.accept(event);
        }
    }

    @Override
    public SystemState state() {
        return new SystemState(true, List.of("server 1"), replicated, true);
    }

    @Override
    public void close() {}
}
