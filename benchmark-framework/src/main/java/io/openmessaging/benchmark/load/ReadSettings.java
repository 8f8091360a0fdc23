package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.spi.NamedTopics;
import org.jspecify.annotations.Nullable;

/**
 * How a run's consumers read, and which figures they keep apart.
 *
 * @param perSecond the most that one consumer takes; 0 for no limit
 * @param start where to begin in topics that already hold messages; absent for new topics
 */
public record ReadSettings(double perSecond, boolean byGroup, boolean byPartition, NamedTopics.@Nullable Start start) {
    public static final ReadSettings PLAIN = new ReadSettings(0, false, false, null);
}
