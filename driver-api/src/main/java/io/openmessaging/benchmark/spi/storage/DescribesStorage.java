package io.openmessaging.benchmark.spi.storage;

import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.Map;

/** A driver whose messages may be compressed or compacted. Any other's are taken to be kept as they are sent. */
public interface DescribesStorage {
    /** By a valid file alone. Runs on the coordinator, on an instance that is never initialized. */
    Storage storage(Settings file);

    /** For each of these topics, which exist. Runs on the lead worker, and may ask the system for a few seconds. */
    Map<String, Storage> storage(List<String> topics) throws InterruptedException;
}
