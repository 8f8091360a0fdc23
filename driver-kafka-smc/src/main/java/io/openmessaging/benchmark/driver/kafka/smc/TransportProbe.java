package io.openmessaging.benchmark.driver.kafka.smc;

import io.openmessaging.benchmark.driver.kafka.smc.kernel.Counters;
import io.openmessaging.benchmark.driver.kafka.smc.kernel.KernelNetwork;
import io.openmessaging.benchmark.driver.kafka.smc.kernel.SmcSocket;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Probe;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Samples one host's connections to the brokers through a run, and gives the {@code transport} check. */
final class TransportProbe implements Probe {
    /** Whose connections count. */
    enum Scope {
        /** This process's. */
        WORKER,
        /** This process's, and those of any brokers on the same host, such as embedded ones. */
        LEAD_WORKER,
        /** The whole host's. */
        MONITOR
    }

    private final KernelNetwork kernel;
    private final Transport asked;
    private final boolean allowFallback;
    private final Scope scope;
    private final Callable<BrokerPorts> discovery;
    private final Set<String> doubts = new LinkedHashSet<>();
    private @Nullable SeenConnections seen;
    private @Nullable Counters atStart;
    private @Nullable Counters atEnd;
    private boolean seesBrokers;

    TransportProbe(
            KernelNetwork kernel,
            Transport asked,
            boolean allowFallback,
            Scope scope,
            Callable<BrokerPorts> discovery) {
        this.kernel = kernel;
        this.asked = asked;
        this.allowFallback = allowFallback;
        this.scope = scope;
        this.discovery = discovery;
    }

    @Override
    public String name() {
        return TransportCheck.NAME;
    }

    @Override
    public void sample(MetricSink sink) throws InterruptedException {
        try {
            if (seen == null) {
                seen = startSampling();
            }
            // The first counters come after the sockets and later ones before, so that a fallback in between is seen.
            Counters before = atStart == null ? null : kernel.counters();
            seen.sample(kernel);
            atEnd = before;
            if (atStart == null && asked != Transport.TCP) {
                atStart = kernel.counters();
            }
        } catch (InterruptedException e) {
            throw e;
        } catch (Exception e) {
            doubts.add("a sample failed: "
                    + (e.getClass() == IOException.class ? e.getMessage() : BenchmarkException.describe(e)));
        }
    }

    @Override
    public Map<String, String> facts() {
        Map<String, String> found = new LinkedHashMap<>(kernel.sysctls());
        List<SmcSocket> sockets = connections().stream()
                .filter(connection -> connection.mode().isSmc())
                .flatMap(connection -> connection.socket().stream())
                .toList();
        found.put("devices", distinct(sockets, SmcSocket::device));
        found.put("sendBufferBytes", distinct(sockets, SmcSocket::sendBytes));
        found.put("receiveBufferBytes", distinct(sockets, SmcSocket::receiveBytes));
        found.values().removeIf(String::isEmpty);

        Map<String, String> facts = new LinkedHashMap<>();
        String host = kernel.hostname();
        found.forEach((name, value) -> facts.put(name + "@" + host, value));
        if (judge().fellBack()) {
            facts.put(RAN_AS, "TCP");
        }
        return facts;
    }

    @Override
    public List<Check> checks(Map<String, Double> summary) {
        return List.of(judge().result());
    }

    private SeenConnections startSampling() throws Exception {
        BrokerPorts brokers = discovery.call();
        seesBrokers = scope == Scope.MONITOR || (scope == Scope.LEAD_WORKER && brokers.anyOnThisHost());
        if (seesBrokers && !brokers.replicationKnown()) {
            doubts.add(
                    "the brokers do not tell which port replication uses; the right to describe their configs would settle it");
        }
        return new SeenConnections(brokers.ports(), seesBrokers);
    }

    private TransportCheck judge() {
        TransportCheck check = new TransportCheck(asked, allowFallback, connections());
        if (seen != null && atStart != null && atEnd != null) {
            check.compareWith(atEnd.since(atStart), seen.fallbacksSeen());
        } else if (asked != Transport.TCP && doubts.isEmpty()) {
            check.doubt("the run was too short for two readings of the kernel's counters");
        }
        doubts.forEach(check::doubt);
        if (scope == Scope.LEAD_WORKER && !seesBrokers) {
            check.remark("only monitors on the brokers' hosts can see replication");
        }
        return check;
    }

    private List<Connection> connections() {
        return seen == null ? List.of() : seen.connections();
    }

    private static <T extends Comparable<T>> String distinct(List<SmcSocket> sockets, Function<SmcSocket, T> property) {
        return sockets.stream()
                .map(property)
                .distinct()
                .sorted()
                .map(String::valueOf)
                .filter(value -> !value.isEmpty())
                .collect(Collectors.joining(", "));
    }
}
