package capabilities;

import io.openmessaging.benchmark.spi.ServerKind;
import java.util.List;

/**
 * A {@code ServerKind} service puts your servers' processes into telemetry and the bottleneck.
 */
class ServerProcess implements ServerKind {
    @Override
    public String name() {
        return "myqueue";
    }

    @Override
    public boolean isStorage() {
        return false;
    }

    @Override
    public boolean matches(String program, List<String> arguments) {
        return program.equals("myqueued");
    }
}
