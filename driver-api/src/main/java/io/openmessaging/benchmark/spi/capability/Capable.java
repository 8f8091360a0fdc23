package io.openmessaging.benchmark.spi.capability;

import io.openmessaging.benchmark.spi.Settings;
import java.util.Set;

/** A driver that does more than OMB's interface asks. Any other has no {@link Capability}. */
public interface Capable {
    /** By a valid file alone. Runs on an instance that is never initialized, and connects to nothing. */
    Set<Capability> capabilities(Settings file);
}
