package io.openmessaging.benchmark.embedded.kafka;

import java.io.IOException;

/**
 * Holds a process stopped until it is closed, or this JVM ends in any way. A stopped child cannot see its parent go, so
 * a small shell process sends both signals.
 */
final class Suspension implements AutoCloseable {
    private static final String HOLD =
            "trap '' INT HUP TERM; kill -STOP \"$1\" || exit; echo; read -r _; kill -CONT \"$1\"";

    private final Process holder;

    Suspension(long pid) throws IOException {
        holder = new ProcessBuilder("/bin/sh", "-c", HOLD, "sh", String.valueOf(pid))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        if (holder.getInputStream().read() < 0) {
            throw new IOException("process " + pid + " does not take signals");
        }
    }

    @Override
    public void close() throws IOException {
        holder.getOutputStream().close();
        holder.onExit().join();
    }
}
