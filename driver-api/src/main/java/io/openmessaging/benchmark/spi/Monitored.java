package io.openmessaging.benchmark.spi;

/** A driver that needs evidence from the brokers' hosts. Their monitors get its file, and need its jar. */
public interface Monitored {
    /** The name of the check that the probe gives. It is {@code unknown} when such a monitor is lost. */
    String monitorCheck();

    /** Called on each broker's monitor, on an instance that is never initialized. The engine closes the probe. */
    Probe monitorProbe(Settings file);
}
