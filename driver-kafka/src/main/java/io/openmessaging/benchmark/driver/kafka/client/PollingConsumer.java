package io.openmessaging.benchmark.driver.kafka.client;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.kafka.bounded.Background;
import io.openmessaging.benchmark.spi.Pausable;
import io.openmessaging.benchmark.spi.ReportsLag;
import io.openmessaging.benchmark.spi.fault.Restartable;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One of Kafka's consumers, polled on a thread of its own. Other threads only set flags and read results. */
public abstract class PollingConsumer implements BenchmarkConsumer, Pausable, ReportsLag, Restartable {
    protected static final Duration POLL = Duration.ofMillis(100);
    protected static final Duration LEAVE_LIMIT = Duration.ofSeconds(2);

    protected final Thread poller;
    protected final ClientEvents events;
    protected volatile boolean closing;

    /** Another consumer will take its place. */
    protected volatile boolean restarting;

    private volatile @Nullable Throwable lastError;

    /** The subclass starts {@link #poller}. */
    protected PollingConsumer(String name, ClientEvents events) {
        this.events = events;
        poller = Background.daemon(name, this::pollUntilClosed);
    }

    /** A failure is counted, and polling goes on. */
    protected abstract void pollOnce();

    /** Ends the poller's wait, so that it sees a flag. */
    protected abstract void wake();

    /** Leaves the group, on the polling thread. */
    protected abstract void leave();

    @Override
    public void close() {
        if (!closing) {
            closing = true;
            wake();
        }
        Background.awaitEnd(poller, Background.CLOSE_LIMIT);
    }

    @Override
    public void closeForRestart() {
        restarting = true;
        close();
    }

    public Optional<Throwable> lastError() {
        return Optional.ofNullable(lastError);
    }

    protected final void failed(Throwable failure) {
        lastError = failure;
        events.failed("poll", failure);
    }

    private void pollUntilClosed() {
        try {
            while (!closing && !Thread.currentThread().isInterrupted()) {
                try {
                    pollOnce();
                } catch (RuntimeException e) {
                    failed(e);
                    LockSupport.parkNanos(POLL.toNanos());
                }
            }
        } catch (Error e) {
            failed(e); // Such as a codec's native library that does not load.
            throw e;
        } finally {
            closing = true;
            leave();
        }
    }
}
