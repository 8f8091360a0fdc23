package io.openmessaging.benchmark.probe;

import io.openmessaging.benchmark.metrics.Clock;
import io.openmessaging.benchmark.metrics.Telemetry;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Probe;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Times the pauses of this JVM, whatever its senders and consumers were doing, with a thread that only sleeps. The
 * system under test cannot block that thread. Each millisecond is a sample: how long it was until the JVM ran again,
 * which is what a message that was due, or arrived, just then had to wait.
 */
public final class PauseProbe implements Probe {
    private static final long SAMPLE_NANOS = 1_000_000;
    /** A pause is seen from the end of the sleep in which it began, so it reads up to this much too short. */
    private static final long SLEEP_NANOS = 10_000_000;

    private final Clock clock;
    private final Thread thread = new Thread(this::watch, "pauses");
    private final Queue<Long> lateNanos = new ConcurrentLinkedQueue<>();

    private PauseProbe(Clock clock) {
        this.clock = clock;
    }

    public static PauseProbe start(Clock clock) {
        PauseProbe probe = new PauseProbe(clock);
        probe.thread.setDaemon(true);
        probe.thread.start();
        clock.wake(probe.thread);
        return probe;
    }

    private void watch() {
        long planned = clock.nanoTime() + SLEEP_NANOS;
        while (!Thread.currentThread().isInterrupted()) {
            clock.parkUntil(planned);
            long now = clock.nanoTime();
            if (now - planned >= 0) {
                lateNanos.add(now - planned);
                planned = now + SLEEP_NANOS;
            }
        }
    }

    @Override
    public String name() {
        return "pauses";
    }

    @Override
    public void sample(MetricSink sink) {
        for (Long late = lateNanos.poll(); late != null; late = lateNanos.poll()) {
            for (long asleep = 0; asleep < SLEEP_NANOS; asleep += SAMPLE_NANOS) {
                sink.time(Telemetry.PAUSE, 0);
            }
            for (long left = late; left >= SAMPLE_NANOS; left -= SAMPLE_NANOS) {
                sink.time(Telemetry.PAUSE, left);
            }
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
