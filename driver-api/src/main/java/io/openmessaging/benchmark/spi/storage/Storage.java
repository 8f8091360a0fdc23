package io.openmessaging.benchmark.spi.storage;

/**
 * What becomes of a topic's messages, as far as it bears on what to send and what to expect back.
 *
 * @param compressedBatchBytes how large the batches are that a client or the system compresses; 0 without a codec
 * @param compacted whether a message may be removed once a later one has its key
 */
public record Storage(int compressedBatchBytes, boolean compacted) {
    public static final Storage VERBATIM = new Storage(0, false);
}
