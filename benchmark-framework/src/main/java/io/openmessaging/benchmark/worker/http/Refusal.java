package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.spi.BenchmarkException;

/** A request that is answered with this HTTP status, and with the message as plain text. */
final class Refusal extends BenchmarkException {
    private final int status;

    Refusal(int status, String message) {
        super(message);
        this.status = status;
    }

    int status() {
        return status;
    }
}
