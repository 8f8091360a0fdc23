package capabilities;

import static capabilities.Library.client;

import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.ServiceProvider;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.FreePorts;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultContext;
import io.openmessaging.benchmark.spi.fault.FaultType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Goes with {@link EmbeddedDriver}.
 */
class EmbeddedServers implements ServiceProvider {
    @Override
    public String kind() {
        return "myqueue";
    }

    @Override
    public List<FaultType> faultTypes() {
        return List.of(FaultType.plain("freeze"));
    }

    @Override
    public Service start(Settings request, Path logs) {
        int port = FreePorts.find(1).get(0);
        Process server = client.startServer(port, logs);
        return new Service() {
            @Override
            public String address() {
                return FreePorts.HOST + ":" + port;
            }

            @Override
            public Map<String, String> facts() {
                return Map.of();
            }

            @Override
            public Optional<String> failure() {
                return server.isAlive() ? Optional.empty() : Optional.of("myqueued died");
            }

            @Override
            public FaultAction action(Fault fault, FaultContext context) {
                return new Freeze(server);
            }

            @Override
            public void close() {
                server.destroyForcibly();
            }
        };
    }
}
