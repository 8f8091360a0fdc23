package io.openmessaging.benchmark.spi;

/** The engine's callbacks implement this too. One partition's batches must come one at a time. */
public interface BatchCallback extends PartitionedCallback {
    /**
     * Takes messages whose bytes the driver has verified against a checksum that their producer made. That stands in
     * for the engine's own checksum of each payload, which it then verifies for the first message only.
     */
    void batchReceived(IncomingBatch batch);

    /** Counts the messages of a batch that failed its checksum. */
    void batchDamaged(int messages);
}
