package capabilities;

import static capabilities.Library.client;

import io.openmessaging.benchmark.spi.BatchProducer;
import io.openmessaging.benchmark.spi.OutgoingBatch;
import java.nio.ByteBuffer;
import java.time.Duration;

/**
 * A {@code BatchProducer} takes many messages in one call, each with its own due time, as the wire driver does. It
 * lays out the payloads, and the engine stamps them in place. This one ignores keys, and should vary its payloads if
 * the system compresses.
 */
abstract class BatchSender implements BatchProducer {
    private byte[] payload;

    @Override
    public Batching prepare(Content content) {
        payload = content.payloads().get(0);
        return new Batching(500, Duration.ofMillis(1));
    }

    @Override
    public boolean awaitRoom(int messages, long limitNanos) {
        return client.awaitWindow(messages, limitNanos);
    }

    @Override
    public void send(OutgoingBatch batch) {
        int[] starts = new int[batch.size()];
        ByteBuffer bytes = ByteBuffer.allocate(starts.length * payload.length);
        for (int i = 0; i < starts.length; i++) {
            starts[i] = i * payload.length;
            bytes.put(starts[i], payload);
        }
        batch.stamp(0, starts.length, bytes, starts);
        client.sendAll(bytes, starts).whenComplete((done, failure) -> {
            if (failure == null) {
                batch.acknowledged(0, starts.length);
            } else {
                batch.failed(0, starts.length, failure);
            }
        });
    }
}
