package io.openmessaging.benchmark.embedded.kafka;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.fault.FaultType;
import io.openmessaging.benchmark.text.Quantities;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The {@code broker-kill} fault: SIGKILL for the broker that leads the most partitions, and its restart. */
final class BrokerKills {
    private static final String TYPE = "broker-kill";
    static final List<FaultType> TYPES = List.of(FaultType.plain(TYPE));

    private static final Duration FAILOVER_LIMIT = Timeouts.scaled(Duration.ofMinutes(1));
    private static final long POLL_MILLIS = 200;
    private static final int NO_LEADER = -1;
    private static final Logger LOG = LoggerFactory.getLogger(BrokerKills.class);

    private final List<BrokerProcess> brokers;
    private final BrokerConfig config;
    private final Map<String, String> facts = Collections.synchronizedMap(new LinkedHashMap<>());

    BrokerKills(List<BrokerProcess> brokers, BrokerConfig config) {
        this.brokers = brokers;
        this.config = config;
    }

    /** Returns what restarts the broker, on the same ports and data. */
    synchronized AutoCloseable inject(Fault fault) throws InterruptedException {
        List<BrokerProcess> up = brokers.stream().filter(BrokerProcess::isUp).toList();
        if (up.isEmpty()) {
            throw new BenchmarkException(
                    "every broker is down already; start this fault later, or add embedded.brokers");
        }
        if (up.size() == 1 && fault.length().isZero()) {
            throw new BenchmarkException("it would leave no broker for the rest of the run, and nothing to measure;"
                    + " give the fault a 'for', or add embedded.brokers");
        }
        Map<Integer, Integer> led = leaders(up);
        // Among equals the last, since the first may be the only controller.
        BrokerProcess victim = up.stream()
                // A cluster that has lost its only controller for good never moves a leader.
                .filter(broker -> !fault.length().isZero() || !config.isOnlyController(broker.id()))
                .max(Comparator.<BrokerProcess>comparingInt(broker -> led.getOrDefault(broker.id(), 0))
                        .thenComparingInt(BrokerProcess::id))
                .orElseThrow();
        victim.crash();
        String killed = "broker-" + victim.id() + ", which led " + led.getOrDefault(victim.id(), 0) + " of "
                + led.values().stream().mapToInt(Integer::intValue).sum() + " partitions";
        facts.put(TYPE + "." + (facts.size() + 1), killed);
        LOG.info("Killed {}", killed);
        if (fault.precedesLoad()) {
            awaitNewLeaders(victim);
        }
        return victim::restart;
    }

    private void awaitNewLeaders(BrokerProcess victim) throws InterruptedException {
        List<BrokerProcess> up = brokers.stream().filter(BrokerProcess::isUp).toList();
        if (!Timeouts.pollUntil(
                FAILOVER_LIMIT,
                POLL_MILLIS,
                () -> up.stream().noneMatch(broker -> leaders(List.of(broker)).containsKey(victim.id())))) {
            throw new BenchmarkException("broker-" + victim.id() + " still led partitions "
                    + Quantities.format(FAILOVER_LIMIT) + " after it was killed; leave most controllers up");
        }

        if (leaders(up).getOrDefault(NO_LEADER, 0) > 0) {
            throw new BenchmarkException(
                    "broker-" + victim.id() + " had the only copy of some partitions; raise replicationFactor");
        }
    }

    /** Who was killed, in order. */
    Map<String, String> facts() {
        synchronized (facts) {
            return new LinkedHashMap<>(facts);
        }
    }

    private Map<Integer, Integer> leaders(List<BrokerProcess> up) {
        List<String> failures = new ArrayList<>();
        for (BrokerProcess broker : up) {
            try {
                return Leaders.count(config.port(broker.id()));
            } catch (IOException e) {
                failures.add(BenchmarkException.describe(e)); // It may be restarting.
            }
        }
        throw new BenchmarkException("no broker says who leads the partitions (" + failures.get(0)
                + "); leave more time between the faults");
    }
}
