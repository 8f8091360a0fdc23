package io.openmessaging.benchmark.spi;

import java.util.Optional;

/** The engine's callbacks implement this too, for drivers that divide the partitions among consumers themselves. */
public interface Seated {
    /** Empty when the coordinator does not say, as OMB's does not. */
    Optional<Seat> seat();
}
