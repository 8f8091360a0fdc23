package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.spi.Subscription;

/**
 * A consumer to create.
 *
 * @param subscriptionIndex from 0 within the topic
 * @param firstProducer the id of the topic's first producer; the others follow it
 */
public record ConsumerSlot(Subscription subscription, int subscriptionIndex, int firstProducer, int producers) {
    /** The same in every run of a workload, unlike the topic's name. */
    String topicLabel() {
        return "topic-" + firstProducer / Math.max(1, producers);
    }
}
