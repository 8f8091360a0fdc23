package io.openmessaging.benchmark.embedded.kafka.fault;

import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultContext;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.FaultType;
import io.openmessaging.benchmark.spi.fault.FaultType.Span;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** SIGTERM, so a controlled shutdown, and a start as soon as the broker has ended and {@code for} has passed. */
final class BrokerRestart implements FaultAction {
    static final FaultType TYPE =
            new FaultType("broker-restart", Span.ENDS_ITSELF, List.of(BrokerChoice.KEY), BrokerChoice::problem);

    private final Fault fault;
    private final List<EmbeddedBroker> brokers;
    private final FaultContext context;
    private BrokerChoice choice = new BrokerChoice(List.of(), Map.of());

    BrokerRestart(Fault fault, List<EmbeddedBroker> brokers, FaultContext context) {
        this.fault = fault;
        this.brokers = brokers;
        this.context = context;
    }

    @Override
    public void begin() throws InterruptedException {
        choice = BrokerChoice.of(fault, brokers, context.topics(), false);
        stopFor(fault.length(), choice.brokers());
        end();
    }

    /** The time counts from the signal, as a kill's does. */
    static void stopFor(Duration length, List<EmbeddedBroker> chosen) throws InterruptedException {
        long back = System.nanoTime() + length.toNanos();
        for (EmbeddedBroker broker : chosen) {
            broker.stop();
        }
        TimeUnit.NANOSECONDS.sleep(back - System.nanoTime());
    }

    @Override
    public void end() {
        choice.brokers().forEach(EmbeddedBroker::restart);
    }

    @Override
    public FaultReport report(List<SystemEvent> seen) {
        return new FaultReport(Absence.proof(choice.brokers(), seen), choice.facts(), Map.of());
    }
}
