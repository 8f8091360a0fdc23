package io.openmessaging.benchmark.spi.storage;

import java.util.List;
import java.util.Optional;

/** A driver whose system moves a backlog elsewhere, from where it should be read. Called on the lead worker. */
public interface Offloads {
    /**
     * The first call starts the wait for what has been written so far; the consumers stay paused until a call says
     * that it is done. Called once an interval, and must not block.
     *
     * @param unread the backlog in messages, over all subscriptions
     */
    Progress offload(List<String> topics, long unread);

    /** Why the consumers may have stopped getting the backlog, with the fix. Must not block. */
    Optional<String> stallCause();
}
