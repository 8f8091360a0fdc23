package capabilities;

import static capabilities.Library.client;

import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.operation.Operation;
import io.openmessaging.benchmark.spi.operation.OperationDriver;
import java.util.Set;

/**
 * Goes with {@link PutType}.
 */
class PutDriver implements OperationDriver {
    @Override
    public Set<String> operations() {
        return Set.of("put");
    }

    @Override
    public Operation open(Operation.Share share, MetricSink sink) {
        byte[] content = new byte[1024];
        return new Operation() {
            @Override
            public void perform(Turn turn) {
                long start = System.nanoTime();
                client.put(share.run(), share.worker() + "-" + turn.lane(), content);
                turn.transferred("put", System.nanoTime() - start, content.length);
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void deleteRun(String run) {
        client.deleteFolder(run);
    }
}
