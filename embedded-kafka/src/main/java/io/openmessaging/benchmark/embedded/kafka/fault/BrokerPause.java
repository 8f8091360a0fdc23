package io.openmessaging.benchmark.embedded.kafka.fault;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultContext;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.FaultType;
import io.openmessaging.benchmark.spi.fault.FaultType.Span;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** SIGSTOP, and SIGCONT after {@code for}: a long collection, or a frozen host. Its connections stay open. */
final class BrokerPause implements FaultAction {
    static final FaultType TYPE =
            new FaultType("broker-pause", Span.HELD, List.of(BrokerChoice.KEY), BrokerChoice::problem);

    private final Fault fault;
    private final List<EmbeddedBroker> brokers;
    private final FaultContext context;
    /** A pause may be too short for the cluster to notice, so each broker is sent a request that it must not answer. */
    private final Map<EmbeddedBroker, BrokerSocket> asked = new LinkedHashMap<>();

    private final List<EmbeddedBroker> silent = new ArrayList<>();
    private BrokerChoice choice = new BrokerChoice(List.of(), Map.of());

    BrokerPause(Fault fault, List<EmbeddedBroker> brokers, FaultContext context) {
        this.fault = fault;
        this.brokers = brokers;
        this.context = context;
    }

    @Override
    public void begin() throws InterruptedException {
        choice =
                BrokerChoice.of(fault, brokers, context.topics(), fault.length().isZero());
        try {
            for (EmbeddedBroker broker : choice.brokers()) {
                asked.put(broker, new BrokerSocket(broker));
            }
            choice.brokers().forEach(EmbeddedBroker::pause);
            for (BrokerSocket socket : asked.values()) {
                socket.ping();
            }
        } catch (IOException e) {
            throw new BenchmarkException(
                    "a broker to pause takes no connection; leave more time between the faults", e);
        }
        if (fault.precedesLoad()) {
            for (EmbeddedBroker lost : choice.brokers()) {
                Replication.awaitNewLeaders(brokers, lost);
            }
        }
    }

    @Override
    public void end() {
        try {
            collectAnswers();
        } finally {
            choice.brokers().forEach(EmbeddedBroker::resume);
        }
    }

    private void collectAnswers() {
        asked.forEach((broker, socket) -> {
            try (socket) {
                if (!socket.hasAnswered()) {
                    silent.add(broker);
                }
            } catch (IOException e) {
                throw BenchmarkException.because("Cannot tell whether " + broker.name() + " answered", e);
            }
        });
        asked.clear();
    }

    @Override
    public FaultReport report(List<SystemEvent> seen) {
        collectAnswers();
        Proof proof = !silent.isEmpty() && silent.equals(choice.brokers())
                ? Proof.happened(Absence.names(silent) + " left a request unanswered for the whole pause")
                : Proof.noEffect("a broker that was to be paused went on answering");
        return new FaultReport(proof, choice.facts(), Map.of());
    }
}
