package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.config.ConsumerGroup;
import io.openmessaging.benchmark.spi.NamedTopics;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a run's consumers read, and which figures they keep apart.
 *
 * @param perSecond the most that a subscription takes, shared by its consumers; 0 for no limit
 * @param groups by subscription index; empty when their figures are not kept apart, and none works
 * @param start where to begin in topics that already hold messages; absent for new topics
 * @param oneByOne a fault will pause or replace single consumers
 */
public record ReadSettings(
        double perSecond,
        List<ConsumerGroup> groups,
        boolean byPartition,
        NamedTopics.@Nullable Start start,
        long seed,
        boolean oneByOne) {
    public static final ReadSettings PLAIN = new ReadSettings(0, List.of(), false, null, 0, false);

    public Optional<ConsumerGroup> groupOf(ConsumerSlot slot) {
        return groups.isEmpty() ? Optional.empty() : Optional.of(groups.get(slot.subscriptionIndex()));
    }
}
