package io.openmessaging.benchmark.spi.fault;

import java.util.List;
import java.util.function.Consumer;

/** A driver that can watch its system from outside, as a client does. That is what proves a fault. */
public interface WatchesSystem {
    /**
     * Called on the lead worker of a run that has faults, once its clients exist. Returns when it has seen how things
     * stand, so that every later change is an event.
     *
     * @param subscriptions as {@code createConsumer} was given them; events name groups by these
     * @param events to be told of each change as soon as it is seen, on any thread, for that sets its time
     */
    SystemWatch watchSystem(List<String> topics, List<String> subscriptions, Consumer<SystemEvent> events)
            throws InterruptedException;
}
