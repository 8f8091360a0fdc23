package io.openmessaging.benchmark.driver.kafka.smc;

import io.openmessaging.benchmark.driver.kafka.smc.kernel.Counters;
import io.openmessaging.benchmark.driver.kafka.smc.kernel.KernelNetwork;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Evidence;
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
        List<Connection> sockets = seen().connections().stream()
                .filter(connection -> connection.mode().isSmc())
                .toList();
        found.put("devices", distinct(sockets, Connection::device));
        found.put("sendBufferBytes", distinct(sockets, Connection::sendBytes));
        found.put("receiveBufferBytes", distinct(sockets, Connection::receiveBytes));
        found.values().removeIf(String::isEmpty);

        Map<String, String> facts = new LinkedHashMap<>();
        String host = kernel.hostname();
        found.forEach((name, value) -> facts.put(name + "@" + host, value));
        if (seen().judge().fellBack()) {
            facts.put(RAN_AS, "TCP");
        }
        return facts;
    }

    @Override
    public List<Evidence> evidence() {
        return List.of(Evidence.of(TransportCheck.NAME, seen()));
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

    private Seen seen() {
        return new Seen(
                asked,
                allowFallback,
                seen == null ? List.of() : seen.connections(),
                atStart == null || atEnd == null ? null : atEnd.since(atStart),
                seen == null ? 0 : seen.fallbacksSeen(),
                List.copyOf(doubts),
                scope == Scope.LEAD_WORKER && !seesBrokers);
    }

    /** The evidence. {@code counted} is the kernel's totals over the run, or null without two readings. */
    record Seen(
            Transport asked,
            boolean allowFallback,
            List<Connection> connections,
            @Nullable Counters counted,
            long fallbacksSeen,
            List<String> doubts,
            boolean missesReplication) {
        TransportCheck judge() {
            TransportCheck check = new TransportCheck(asked, allowFallback, connections);
            if (counted != null) {
                check.compareWith(counted, fallbacksSeen);
            } else if (asked != Transport.TCP && doubts.isEmpty()) {
                check.doubt("the run was too short for two readings of the kernel's counters");
            }
            doubts.forEach(check::doubt);
            if (missesReplication) {
                check.remark("only monitors on the brokers' hosts can see replication");
            }
            return check;
        }
    }

    private static <T extends Comparable<T>> String distinct(
            List<Connection> sockets, Function<Connection, T> property) {
        return sockets.stream()
                .map(property)
                .distinct()
                .sorted()
                .map(String::valueOf)
                .filter(value -> !value.isEmpty())
                .collect(Collectors.joining(", "));
    }
}
