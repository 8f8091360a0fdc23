package com.example.filelog;

import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.spi.CopiesPayload;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

final class FileLogProducer implements BenchmarkProducer, CopiesPayload {
    private final FileLog log;
    private volatile boolean closed;

    FileLogProducer(FileLog log) {
        this.log = log;
    }

    /** Complete the future when the system acknowledges, and fail it when the system refuses. */
    @Override
    public CompletableFuture<Void> sendAsync(Optional<String> key, byte[] payload) {
        if (closed) {
            return CompletableFuture.failedFuture(new IOException("The producer is closed"));
        }
        try {
            log.append(payload);
            return CompletableFuture.completedFuture(null);
        } catch (IOException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}
