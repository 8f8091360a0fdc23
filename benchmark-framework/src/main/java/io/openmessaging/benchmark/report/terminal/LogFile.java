package io.openmessaging.benchmark.report.terminal;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A log that keeps its newest lines in memory until it has a path, and then rolls to one {@code .1} file. Logback's
 * own rolling policies read a path as a pattern, which a folder named {@code run (2)} or {@code 50%} breaks.
 */
final class LogFile {
    private static final int MAX_WAITING_LINES = 1_000;

    private final long maxBytes;
    private final Deque<String> waiting = new ArrayDeque<>();
    private @Nullable Path path;
    private @Nullable OutputStream stream;
    private long bytes;

    LogFile(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    synchronized void open(Path file) throws IOException {
        close();
        Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
        // A plain stream, because an interrupt would close a channel.
        stream = new FileOutputStream(file.toFile(), true);
        path = file;
        bytes = file.toFile().length();
        while (!waiting.isEmpty()) {
            write(waiting.remove());
        }
    }

    synchronized void write(String text) throws IOException {
        if (stream == null || path == null) {
            if (waiting.size() == MAX_WAITING_LINES) {
                waiting.remove();
            }
            waiting.add(text);
            return;
        }
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        if (bytes > 0 && bytes + encoded.length > maxBytes) {
            stream.close();
            Files.move(path, path.resolveSibling(path.getFileName() + ".1"), StandardCopyOption.REPLACE_EXISTING);
            stream = new FileOutputStream(path.toFile());
            bytes = 0;
        }
        stream.write(encoded);
        bytes += encoded.length;
    }

    synchronized void close() throws IOException {
        if (stream != null) {
            stream.close();
            stream = null;
        }
    }
}
