package io.openmessaging.benchmark.result;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a run ended. {@code RUNNING} stays in the file of a process that was killed. */
public enum Status {
    COMPLETED,
    FAILED,
    INTERRUPTED,
    RUNNING;

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
