package io.openmessaging.benchmark.spi.usage;

import io.openmessaging.benchmark.spi.Evidence;
import io.openmessaging.benchmark.spi.Metric;
import java.util.List;
import java.util.Optional;

/**
 * Says that a run used something of {@link Usage}, and why it has no figure for that, should it turn out to have none.
 *
 * @param counters by their names
 * @param reason the cause and the fix, fit to follow a colon
 */
public record Unmeasured(List<String> counters, String reason) {
    private static final String KIND = "unmeasured";

    public static Evidence evidence(List<Metric> counters, String reason) {
        return Evidence.of(
                KIND, new Unmeasured(counters.stream().map(Metric::name).toList(), reason));
    }

    public static Optional<Unmeasured> in(Evidence evidence) {
        return evidence.as(KIND, Unmeasured.class);
    }
}
