package io.openmessaging.benchmark.spi;

import java.util.List;
import java.util.Map;

/** A driver that gives verdicts on its probes' {@link Evidence}, when a run ends or from a saved one. */
public interface Judges {
    /**
     * Called for each piece from each worker and monitor, on an instance that is never initialized. Must depend on its
     * arguments alone. Checks of one name merge to the worst.
     *
     * @param summary the run's figures for the measured phases
     */
    List<Check> judge(Evidence evidence, Map<String, Double> summary);

    /** Whether evidence that rests on the run's file still tells anything when a stream uses this form of it. */
    default boolean covers(Evidence evidence, Settings file, Settings form) {
        return true;
    }
}
