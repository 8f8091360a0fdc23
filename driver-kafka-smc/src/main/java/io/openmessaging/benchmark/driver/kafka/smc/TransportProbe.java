package io.openmessaging.benchmark.driver.kafka.smc;

import io.openmessaging.benchmark.driver.kafka.smc.kernel.Counters;
import io.openmessaging.benchmark.driver.kafka.smc.kernel.Kernel;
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
    enum Post {
        /** This process's. */
        WORKER,
        /** This process's, and those of any brokers on the same host, such as embedded ones. */
        LEAD_WORKER,
        /** The whole host's. */
        MONITOR
    }

    private final Kernel kernel;
    private final Transport asked;
    private final boolean allowFallback;
    private final Post post;
    private final Callable<Brokers> discovery;
    private final Set<String> doubts = new LinkedHashSet<>();
    private @Nullable Census census;
    private @Nullable Counters atStart;
    private @Nullable Counters atEnd;
    private boolean seesBrokers;

    TransportProbe(Kernel kernel, Transport asked, boolean allowFallback, Post post, Callable<Brokers> discovery) {
        this.kernel = kernel;
        this.asked = asked;
        this.allowFallback = allowFallback;
        this.post = post;
        this.discovery = discovery;
    }

    @Override
    public String name() {
        return TransportCheck.NAME;
    }

    @Override
    public void sample(MetricSink sink) throws InterruptedException {
        try {
            if (census == null) {
                census = startCensus();
            }
            // The first counters come after the sockets and later ones before, so that a fallback in between is seen.
            Counters before = atStart == null ? null : kernel.counters();
            census.sample(kernel);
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

    private Census startCensus() throws Exception {
        Brokers brokers = discovery.call();
        seesBrokers = post == Post.MONITOR || (post == Post.LEAD_WORKER && brokers.anyOnThisHost());
        if (seesBrokers && !brokers.replicationKnown()) {
            doubts.add(
                    "the brokers do not tell which port replication uses; the right to describe their configs would settle it");
        }
        return new Census(brokers.ports(), seesBrokers);
    }

    private TransportCheck judge() {
        TransportCheck check = new TransportCheck(asked, allowFallback, connections());
        if (census != null && atStart != null && atEnd != null) {
            check.compareWith(atEnd.since(atStart), census.fallbacksSeen());
        } else if (asked != Transport.TCP && doubts.isEmpty()) {
            check.doubt("the run was too short for two readings of the kernel's counters");
        }
        doubts.forEach(check::doubt);
        if (post == Post.LEAD_WORKER && !seesBrokers) {
            check.remark("only monitors on the brokers' hosts can see replication");
        }
        return check;
    }

    private List<Connection> connections() {
        return census == null ? List.of() : census.connections();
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
