package io.openmessaging.benchmark.worker.http;

import io.openmessaging.benchmark.spi.BenchmarkException;

/** A request that is answered with this HTTP status, and with the message as plain text. */
final class Refusal extends BenchmarkException {
    private final int status;

    Refusal(int status, String message) {
        super(message);
        this.status = status;
    }

    static Refusal tooLarge(int limitBytes) {
        return new Refusal(
                413,
                "this port takes requests of " + limitBytes + " bytes at most; use fewer or smaller payloads, or raise"
                        + " the worker's -Xmx: the control port takes an eighth of the heap, up to 128 MiB");
    }

    int status() {
        return status;
    }
}
