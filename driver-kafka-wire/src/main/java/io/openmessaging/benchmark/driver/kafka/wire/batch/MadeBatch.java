package io.openmessaging.benchmark.driver.kafka.wire.batch;

import io.openmessaging.benchmark.driver.kafka.wire.protocol.EncodedBatch;

/**
 * A batch in a pool's buffer.
 *
 * @param from its first message
 * @param checksum works out the records' checksum, which is not needed of a batch that is yet to be compressed
 * @param release gives the buffer back
 */
record MadeBatch(int from, EncodedBatch batch, Runnable checksum, Runnable release) {}
