package capabilities;

import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.operation.OperationType;
import java.util.List;

/**
 * An {@code OperationDriver} times calls that are not messages, as the object-store driver does. It is still a {@code
 * BenchmarkDriver}, whose messaging methods may throw. An {@code OperationType} service declares the workload's {@code
 * operation}, here for {@code {operation: put, iterations: 100}}. The engine paces the calls, over lanes and workers.
 */
class PutType implements OperationType {
    @Override
    public String name() {
        return "put";
    }

    @Override
    public List<Key> keys() {
        return List.of();
    }

    @Override
    public List<String> latencies() {
        return List.of("put");
    }

    @Override
    public List<Problem> validate(Settings workload) {
        return List.of();
    }

    @Override
    public String estimate(Settings workload, int workers) {
        return "one request of 1 KiB for each iteration";
    }
}
