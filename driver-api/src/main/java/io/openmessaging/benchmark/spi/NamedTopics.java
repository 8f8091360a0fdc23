package io.openmessaging.benchmark.spi;

import java.util.List;
import java.util.Set;

/** A driver that can keep to the rules for topics that the user names, which may hold data that is not the run's. */
public interface NamedTopics {
    /** Those of the topics that exist. Must create none. */
    Set<String> existing(List<String> topics) throws InterruptedException;

    /** Where the consumers that are created from now on begin, whatever the driver's file says. */
    void startConsumersAt(Start start);

    /** A place in a topic that already holds messages. */
    enum Start {
        /** Paused until they are resumed, and so before the first message. */
        OLDEST_PAUSED,
        /** After the last message. */
        NEWEST
    }
}
