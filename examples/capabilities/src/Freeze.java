package capabilities;

import static capabilities.Library.client;

import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import java.util.List;

/** A {@code FaultAction} does one fault, undoes it, and proves it by the events that {@link WatchingDriver} tells. */
class Freeze implements FaultAction {
    private final Process server;

    Freeze(Process server) {
        this.server = server;
    }

    @Override
    public void begin() {
        client.signal(server, "STOP");
    }

    @Override
    public void end() {
        client.signal(server, "CONT");
    }

    @Override
    public FaultReport report(List<SystemEvent> seen) {
        boolean left = seen.stream().anyMatch(event -> event.kind() == SystemEvent.Kind.SERVER_LEFT);
        return FaultReport.of(left ? Proof.happened("the server left") : Proof.noEffect("the server never left"));
    }
}
