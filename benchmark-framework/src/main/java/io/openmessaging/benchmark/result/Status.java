package io.openmessaging.benchmark.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Locale;

/** How a run ended. {@code RUNNING} stays in the file of a process that was killed. */
public enum Status {
    @JsonProperty("completed")
    COMPLETED,
    @JsonProperty("failed")
    FAILED,
    @JsonProperty("interrupted")
    INTERRUPTED,
    @JsonProperty("running")
    RUNNING;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
