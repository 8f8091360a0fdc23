package capabilities;

import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.spi.BatchCallback;
import io.openmessaging.benchmark.spi.IncomingBatch;
import io.openmessaging.benchmark.spi.PartitionedCallback;
import io.openmessaging.benchmark.spi.PollCallback;
import io.openmessaging.benchmark.spi.Seated;

/**
 * The callback that {@code createConsumer} gets may offer more; test with {@code instanceof}. {@code
 * PartitionedCallback} checks the order within each partition. {@code PollCallback} and {@code BatchCallback} take
 * many messages with one clock reading and one lock; the second only those whose checksum you have verified. {@code
 * Seated} gives the consumer's place in its subscription, over all workers.
 */
record Receiver(ConsumerCallback callback) {
    boolean owns(int partition) {
        return !(callback instanceof Seated seated)
                || seated.seat().map(seat -> seat.takes(partition)).orElse(true);
    }

    void polled(int partition, PollCallback.Messages all) {
        if (callback instanceof PollCallback together) {
            together.polled(partition, all);
        } else {
            for (int i = 0; i < all.count(); i++) {
                callback.messageReceived(all.payload(i), all.timestamp(i));
            }
        }
    }

    void fetched(IncomingBatch batch) {
        if (callback instanceof BatchCallback whole) {
            whole.batchReceived(batch);
        } else if (callback instanceof PartitionedCallback ordered) {
            batch.passOneByOne(ordered);
        } else {
            while (batch.next()) {
                callback.messageReceived(batch.bytes().slice(batch.position(), batch.size()), batch.timestamp());
            }
        }
    }
}
