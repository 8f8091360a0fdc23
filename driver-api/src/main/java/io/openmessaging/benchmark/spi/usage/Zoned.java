package io.openmessaging.benchmark.spi.usage;

import io.openmessaging.benchmark.spi.Settings;

/** A driver whose clients can be told which zone they are in. */
public interface Zoned {
    /** The file for a worker in this zone. Called on an instance that is never initialized. */
    Settings inZone(Settings file, String zone);
}
