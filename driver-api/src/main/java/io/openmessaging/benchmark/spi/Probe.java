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

    /** The name of a fact that says what stood in for the user's own system, as in "a stub for the database". */
    String STAND_IN = "standIn";

    /** The name of a fact that says what system was measured, and its version as exactly as that is known. */
    String SYSTEM_VERSION = "system.version";

    /** The name of a fact that says how many brokers the system has, each on a machine that is paid for. */
    String BROKERS = "brokers";

    /** The end of the name of a fact that lists, with commas between, each {@code host:port} of the brokers. */
    String CLUSTER_HOSTS = ".cluster.hosts";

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

    /** What it saw, for its driver to judge; see {@link Judges}. Asked for once, at the end. */
    default List<Evidence> evidence() {
        return List.of();
    }

    /** The verdicts that need nothing but what it saw. Checks of one name merge to the worst over workers. */
    default List<Check> checks() {
        return List.of();
    }

    /** As {@link #checks()}, given the run's summary. Prefer {@link #evidence}, which can be judged again. */
    default List<Check> checks(Map<String, Double> summary) {
        return checks();
    }

    @Override
    default void close() {}
}
