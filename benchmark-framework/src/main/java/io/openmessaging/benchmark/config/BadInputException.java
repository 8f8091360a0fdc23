package io.openmessaging.benchmark.config;

import io.openmessaging.benchmark.spi.BenchmarkException;

/** A file or flag was refused, and nothing was run. Each line of the message is one problem. */
public final class BadInputException extends BenchmarkException {
    public BadInputException(String message) {
        super(message);
    }
}
