package io.openmessaging.benchmark.spi.capability;

import java.util.concurrent.CompletableFuture;

/** The future of a send that also says which partition it was for, so that faults are scored partition by partition. */
public class PartitionedOutcome extends CompletableFuture<Void> {
    public static final int UNKNOWN = -1;

    private int partition = UNKNOWN;

    /** Owed before the future is completed, which publishes it. */
    public final void sentTo(int chosen) {
        partition = chosen;
    }

    /** Of any completed send. */
    public static int partitionOf(CompletableFuture<Void> send) {
        return send instanceof PartitionedOutcome known ? known.partition : UNKNOWN;
    }
}
