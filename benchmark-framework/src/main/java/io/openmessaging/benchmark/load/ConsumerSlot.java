package io.openmessaging.benchmark.load;

import io.openmessaging.benchmark.spi.Seat;
import io.openmessaging.benchmark.spi.Subscription;
import org.jspecify.annotations.Nullable;

/**
 * A consumer to create.
 *
 * @param subscriptionIndex from 0 within the topic
 * @param firstProducer the id of the topic's first producer; the others follow it
 * @param seat absent when the coordinator does not say
 */
public record ConsumerSlot(
        Subscription subscription,
        int subscriptionIndex,
        int firstProducer,
        int producers,
        @Nullable Seat seat) {
    public ConsumerSlot(Subscription subscription, int subscriptionIndex, int firstProducer, int producers) {
        this(subscription, subscriptionIndex, firstProducer, producers, null);
    }

    /** The same in every run of a workload, unlike the topic's name. */
    public String topicLabel() {
        return "topic-" + firstProducer / Math.max(1, producers);
    }
}
