package io.openmessaging.benchmark.spi;

/** A driver that needs evidence from the brokers' hosts. Their monitors get its file, and need its jar. */
public interface Monitored {
    /** Whether it needs them for this file. If not, they never see it. */
    default boolean needsMonitors(Settings file) {
        return true;
    }

    /** The name of the check that the probe gives. It is {@code unknown} when such a monitor is lost. */
    String monitorCheck();

    /** Whether brokers talk to each other in a run of this file, so that without monitors the check is unknown. */
    default boolean replicates(Settings file) {
        return file.integer("replicationFactor").orElse(1L) > 1;
    }

    /** Called on each broker's monitor, on an instance that is never initialized. The engine closes the probe. */
    Probe monitorProbe(Settings file);
}
