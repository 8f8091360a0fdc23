package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.spi.BenchmarkException;
import org.jspecify.annotations.Nullable;

/** A run was refused before any load. */
public final class PreflightException extends BenchmarkException {
    public PreflightException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
