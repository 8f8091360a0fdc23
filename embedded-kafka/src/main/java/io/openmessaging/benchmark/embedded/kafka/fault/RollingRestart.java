package io.openmessaging.benchmark.embedded.kafka.fault;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.TypedKey;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultContext;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.FaultType;
import io.openmessaging.benchmark.spi.fault.FaultType.Span;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Restarts each broker gracefully, the active controller last, and waits for full replication before the next and after
 * the last. An upgrade leaves {@code metadata.version} as it was, as its first step in production does.
 */
final class RollingRestart implements FaultAction {
    static final TypedKey<String> VERSION = Key.text(
                    "version", "The Kafka release that each broker comes back as, such as 4.4.0")
            .harmless();
    static final FaultType TYPE =
            new FaultType("rolling-restart", Span.ENDS_ITSELF, List.of(VERSION), entry -> Optional.empty());

    private final Fault fault;
    private final List<EmbeddedBroker> brokers;
    private final FaultContext context;
    private final Map<String, String> facts = new LinkedHashMap<>();
    private final List<EmbeddedBroker> done = new ArrayList<>();
    private final List<EmbeddedBroker> notUpgraded = new ArrayList<>();
    private Optional<EmbeddedBroker> stopped = Optional.empty();

    RollingRestart(Fault fault, List<EmbeddedBroker> brokers, FaultContext context) {
        this.fault = fault;
        this.brokers = brokers;
        this.context = context;
    }

    @Override
    public void begin() throws InterruptedException {
        Replication.awaitFull(brokers);
        Map<Boolean, List<EmbeddedBroker>> active =
                brokers.stream().collect(Collectors.partitioningBy(EmbeddedBroker::isActiveController));
        for (EmbeddedBroker broker :
                Stream.of(false, true).map(active::get).flatMap(List::stream).toList()) {
            restart(broker);
            Replication.awaitFull(brokers);
            // So that the watch has seen it back before the next one goes.
            context.state();
            done.add(broker);
        }
    }

    private void restart(EmbeddedBroker broker) throws InterruptedException {
        String before = broker.version();
        String wanted = fault.entry().find(VERSION).orElse(before);
        ByteBuffer protocol = protocolOf(broker);
        stopped = Optional.of(broker);
        BrokerRestart.stopFor(fault.length(), List.of(broker));
        fault.entry().find(VERSION).ifPresent(broker::install);
        end();
        broker.awaitReady();
        facts.put(broker.name(), "Kafka " + before + " before, " + broker.version() + " after");
        boolean sameSeries = BrokerFaults.series(before) == BrokerFaults.series(wanted);
        if (!broker.version().equals(wanted)
                || (!sameSeries && protocolOf(broker).equals(protocol))) {
            notUpgraded.add(broker);
        }
    }

    private static ByteBuffer protocolOf(EmbeddedBroker broker) {
        try (BrokerSocket socket = new BrokerSocket(broker)) {
            return socket.protocol();
        } catch (IOException e) {
            throw BenchmarkException.because(broker.name() + " does not say which requests it takes", e);
        }
    }

    @Override
    public void end() {
        stopped.ifPresent(EmbeddedBroker::restart);
        stopped = Optional.empty();
    }

    @Override
    public FaultReport report(List<SystemEvent> seen) {
        return new FaultReport(proof(seen), facts, Map.of());
    }

    private Proof proof(List<SystemEvent> seen) {
        if (done.size() < brokers.size()) {
            return Proof.unknown("it was cut off after " + done.size() + " of " + brokers.size() + " brokers");
        }
        if (!notUpgraded.isEmpty()) {
            return Proof.noEffect(Absence.names(notUpgraded) + " came back with the old release");
        }
        Proof away = Absence.proof(brokers, seen);
        Optional<String> version = fault.entry().find(VERSION);
        return version.isPresent() && away.verdict() == Proof.Verdict.HAPPENED
                ? Proof.happened(away.evidence() + "; each now runs Kafka " + version.get())
                : away;
    }
}
