package capabilities;

import static capabilities.Library.client;

import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultContext;
import io.openmessaging.benchmark.spi.fault.FaultProvider;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.FaultType;
import io.openmessaging.benchmark.spi.fault.InjectsFaults;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** {@code InjectsFaults} gives a driver faults for any system. A {@code FaultProvider} service declares their types. */
class LeaderMoves implements InjectsFaults, FaultProvider {
    @Override
    public List<FaultType> faultTypes() {
        return List.of(new FaultType("move-leaders", FaultType.Span.ENDS_ITSELF, List.of(), entry -> Optional.empty()));
    }

    @Override
    public Set<String> faults(Settings file) {
        return Set.of("move-leaders");
    }

    @Override
    public FaultAction action(Fault fault, FaultContext context) {
        return new FaultAction() {
            @Override
            public void begin() {
                client.moveLeaders(context.createdTopics());
            }

            @Override
            public FaultReport report(List<SystemEvent> seen) {
                boolean moved = seen.stream().anyMatch(event -> event.kind() == SystemEvent.Kind.LEADER_MOVED);
                return FaultReport.of(moved ? Proof.happened("leaders moved") : Proof.noEffect("no leader moved"));
            }
        };
    }
}
