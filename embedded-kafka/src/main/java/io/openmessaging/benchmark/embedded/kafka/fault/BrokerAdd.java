package io.openmessaging.benchmark.embedded.kafka.fault;

import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.TypedKey;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultContext;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.FaultType;
import io.openmessaging.benchmark.spi.fault.FaultType.Span;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.spi.fault.SystemEvent.Kind;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts one more broker, and has the driver move a fair share of the run's replicas onto it. */
final class BrokerAdd implements FaultAction {
    /** The driver's fault that moves replicas. */
    static final String MOVE = "reassign";

    private static final TypedKey<Long> THROTTLE =
            Key.size("throttle", "The bytes a second that the whole move copies; without it, no limit");

    static final FaultType TYPE = new FaultType("broker-add", Span.ENDS_ITSELF, List.of(THROTTLE), BrokerAdd::problem);

    private final Fault fault;
    private final Supplier<EmbeddedBroker> newBroker;
    private final FaultContext context;
    private List<EmbeddedBroker> added = List.of();
    private @Nullable FaultAction move;

    BrokerAdd(Fault fault, Supplier<EmbeddedBroker> newBroker, FaultContext context) {
        this.fault = fault;
        this.newBroker = newBroker;
        this.context = context;
    }

    private static Optional<String> problem(Settings entry) {
        if (entry.has("for")) {
            return Optional.of("the broker stays, and the fault lasts as long as the move; remove 'for'");
        }
        return entry.find(THROTTLE)
                .filter(rate -> rate <= 0)
                .map(rate -> "throttle must be more than 0; leave it out for no limit");
    }

    @Override
    public void begin() throws InterruptedException {
        EmbeddedBroker broker = newBroker.get();
        added = List.of(broker);
        broker.awaitReady();
        move = context.partOf(Fault.of(fault.entry().with("type", MOVE).with("onto", broker.id())));
        move.begin();
    }

    @Override
    public void end() throws InterruptedException {
        if (move != null) {
            move.end();
        }
    }

    @Override
    public FaultReport report(List<SystemEvent> seen) throws InterruptedException {
        if (move == null) {
            return FaultReport.of(Proof.unknown("it was cut off before the new broker was ready"));
        }
        FaultReport moved = move.report(seen);
        Proof proof = Absence.without(Kind.SERVER_JOINED, added, seen).isEmpty()
                ? new Proof(
                        moved.proof().verdict(),
                        Absence.names(added) + " joined; " + moved.proof().evidence())
                : Proof.noEffect(Absence.names(added) + " never joined the cluster");
        return new FaultReport(proof, moved.facts(), moved.figures());
    }
}
