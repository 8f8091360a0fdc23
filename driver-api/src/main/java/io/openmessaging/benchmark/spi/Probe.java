package io.openmessaging.benchmark.spi;

import java.util.List;
import java.util.Map;

/** Watches something during a run. A probe that throws is noted in the result, and never fails the run. */
public interface Probe extends AutoCloseable {
    /**
     * A fact that says the run was not what its driver file asked for, such as {@code TCP}. It becomes a label and part
     * of the variant's name, so the run is neither shown as that variant nor pooled with it.
     */
    String RAN_AS = "ranAs";

    /** The name of a fact that the terminal and the report show beside the figures: a sentence on how to read them. */
    String NOTE = "note";

    String name();

    /**
     * Reports what happened since the last call. Called off the load's threads and never twice at once: first just
     * before the load starts, when what it reports is dropped, then at the end of each interval.
     */
    void sample(MetricSink sink) throws Exception;

    /** Versions and settings worth keeping with the result. Asked for just before the load starts, and at the end. */
    default Map<String, String> facts() {
        return Map.of();
    }

    /** The probe's verdicts, given the run's summary figures. Checks of one name merge to the worst over workers. */
    default List<Check> checks(Map<String, Double> summary) {
        return List.of();
    }

    @Override
    default void close() {}
}
