package io.openmessaging.benchmark.driver.kafka.wire;

import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.spi.BatchCallback;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.IncomingBatch;
import io.openmessaging.benchmark.spi.PartitionedCallback;
import io.openmessaging.benchmark.spi.PollCallback;
import java.nio.ByteBuffer;

/** Hands batches to a callback that takes only single messages. */
record OneByOne(ConsumerCallback callback) implements BatchCallback, PollCallback {
    static BatchCallback unlessBatches(ConsumerCallback callback) {
        return callback instanceof BatchCallback batches ? batches : new OneByOne(callback);
    }

    @Override
    public void batchReceived(IncomingBatch batch) {
        batch.passOneByOne(this);
    }

    @Override
    public void polled(int partition, Messages messages) {
        if (callback instanceof PollCallback withHeaders) {
            withHeaders.polled(partition, messages);
            return;
        }
        for (int i = 0; i < messages.count(); i++) {
            messageReceived(messages.payload(i), messages.timestamp(i), partition, messages.offset(i));
        }
    }

    @Override
    public void batchDamaged(int messages) {
        throw new BenchmarkException("a batch of " + messages + " messages failed its checksum");
    }

    @Override
    public void messageReceived(ByteBuffer payload, long publishTimestamp, int partition, long offset) {
        if (callback instanceof PartitionedCallback partitioned) {
            partitioned.messageReceived(payload, publishTimestamp, partition, offset);
        } else {
            messageReceived(payload, publishTimestamp);
        }
    }

    @Override
    public void messageReceived(ByteBuffer payload, long publishTimestamp) {
        callback.messageReceived(payload, publishTimestamp);
    }

    @Override
    public void messageReceived(byte[] payload, long publishTimestamp) {
        callback.messageReceived(payload, publishTimestamp);
    }
}
