package io.openmessaging.benchmark.embedded.kafka.fault;

import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultContext;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.FaultType;
import io.openmessaging.benchmark.spi.fault.FaultType.Span;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import java.util.List;
import java.util.Map;

/** SIGKILL, and after {@code for} a start on the same ports and data. */
final class BrokerKill implements FaultAction {
    static final FaultType TYPE =
            new FaultType("broker-kill", Span.HELD, List.of(BrokerChoice.KEY), BrokerChoice::problem);

    private final Fault fault;
    private final List<EmbeddedBroker> brokers;
    private final FaultContext context;
    private BrokerChoice choice = new BrokerChoice(List.of(), Map.of());
    private boolean failedOver;

    BrokerKill(Fault fault, List<EmbeddedBroker> brokers, FaultContext context) {
        this.fault = fault;
        this.brokers = brokers;
        this.context = context;
    }

    @Override
    public void begin() throws InterruptedException {
        choice =
                BrokerChoice.of(fault, brokers, context.topics(), fault.length().isZero());
        choice.brokers().forEach(EmbeddedBroker::crash);
        if (fault.precedesLoad()) {
            for (EmbeddedBroker lost : choice.brokers()) {
                Replication.awaitNewLeaders(brokers, lost);
            }
            failedOver = true;
        }
    }

    @Override
    public void end() {
        choice.brokers().forEach(EmbeddedBroker::restart);
    }

    @Override
    public FaultReport report(List<SystemEvent> seen) {
        Proof proof = failedOver
                ? Proof.happened("the cluster had dropped " + Absence.names(choice.brokers()) + " before the load")
                : Absence.proof(choice.brokers(), seen);
        return new FaultReport(proof, choice.facts(), Map.of());
    }
}
