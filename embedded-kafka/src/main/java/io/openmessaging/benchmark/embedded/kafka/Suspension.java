package io.openmessaging.benchmark.embedded.kafka;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/**
 * Holds a process stopped until it is closed, or this JVM ends in any way. A stopped child cannot see its parent go, so
 * a small shell process sends both signals.
 */
final class Suspension implements AutoCloseable {
    private static final String HOLD =
            "trap '' INT HUP TERM; kill -STOP \"$1\" || exit; echo; read -r _; kill -CONT \"$1\"";

    private static final long STOP_LIMIT_NANOS = 2_000_000_000;

    private final Process holder;

    Suspension(long pid) throws IOException {
        holder = new ProcessBuilder("/bin/sh", "-c", HOLD, "sh", String.valueOf(pid))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        if (holder.getInputStream().read() < 0) {
            throw new IOException("process " + pid + " does not take signals");
        }
        awaitStopped(Path.of("/proc", String.valueOf(pid), "stat"));
    }

    /** Until one thread has had the CPU to take the signal, the others go on, and may answer a request. */
    private static void awaitStopped(Path stat) throws IOException {
        long deadline = System.nanoTime() + STOP_LIMIT_NANOS;
        while (Files.exists(stat) && !Files.readString(stat).contains(") T ") && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(1_000_000);
        }
    }

    @Override
    public void close() throws IOException {
        holder.getOutputStream().close();
        holder.onExit().join();
    }
}
