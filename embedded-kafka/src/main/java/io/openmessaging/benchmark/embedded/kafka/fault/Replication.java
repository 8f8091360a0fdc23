package io.openmessaging.benchmark.embedded.kafka.fault;

import io.openmessaging.benchmark.embedded.kafka.fault.BrokerSocket.Placement;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.text.Quantities;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** Asks embedded brokers where the partitions are, and waits for them to settle. */
public final class Replication {
    private static final Duration LIMIT = Timeouts.scaled(Duration.ofMinutes(1));
    private static final Duration CATCH_UP_LIMIT = Timeouts.scaled(Duration.ofMinutes(5));
    /** A new cluster takes about as long. */
    private static final Duration RESTORE_LIMIT = Timeouts.scaled(Duration.ofSeconds(20));

    private static final long POLL_MILLIS = 200;

    private Replication() {}

    /** As the first of the brokers that answers has them. */
    static List<Placement> partitions(List<? extends EmbeddedBroker> brokers) {
        return brokers.stream()
                .flatMap(broker -> ask(broker).stream())
                .findFirst()
                .orElseThrow(
                        () -> new BenchmarkException(
                                "no broker says who leads the partitions; leave more time between the faults, or give 'broker' an id"));
    }

    private static Optional<List<Placement>> ask(EmbeddedBroker broker) {
        if (broker.condition() != EmbeddedBroker.Condition.UP) {
            return Optional.empty();
        }
        try (BrokerSocket socket = new BrokerSocket(broker)) {
            return Optional.of(socket.partitions());
        } catch (IOException starting) {
            return Optional.empty();
        }
    }

    /** Whether each of these brokers says so of every partition. */
    private static boolean holds(List<? extends EmbeddedBroker> brokers, Predicate<Placement> wanted) {
        return brokers.stream()
                .allMatch(broker ->
                        ask(broker).filter(all -> all.stream().allMatch(wanted)).isPresent());
    }

    private static boolean await(Duration limit, List<? extends EmbeddedBroker> brokers, Predicate<Placement> wanted)
            throws InterruptedException {
        return Timeouts.pollUntil(limit, POLL_MILLIS, () -> holds(brokers, wanted));
    }

    private static boolean isWhole(Placement partition) {
        return partition.leader() >= 0 && partition.inSync().containsAll(partition.replicas());
    }

    /** Until every broker is up and no partition is under-replicated, Kafka's own included. */
    static void awaitFull(List<? extends EmbeddedBroker> brokers) throws InterruptedException {
        if (!await(CATCH_UP_LIMIT, brokers, Replication::isWhole)) {
            throw new BenchmarkException("a broker was still away, or partitions under-replicated, after "
                    + Quantities.format(CATCH_UP_LIMIT) + "; lower the rate, or let the other faults end first");
        }
    }

    static void awaitNewLeaders(List<? extends EmbeddedBroker> brokers, EmbeddedBroker lost)
            throws InterruptedException {
        List<? extends EmbeddedBroker> up = brokers.stream()
                .filter(broker -> broker.condition() == EmbeddedBroker.Condition.UP)
                .toList();
        if (!await(LIMIT, up, partition -> !partition.inSync().contains(lost.id()) || partition.leader() < 0)) {
            throw new BenchmarkException("the cluster still counted on " + lost.name() + " " + Quantities.format(LIMIT)
                    + " after it went; leave most controllers up");
        }
        if (partitions(up).stream().anyMatch(partition -> partition.leader() < 0)) {
            throw new BenchmarkException(
                    lost.name() + " had the only copy of some partitions; raise replicationFactor");
        }
    }

    /**
     * Whether the cluster could be made as it was before any fault. Left alone, Kafka would move its own topics' leaders
     * back within five minutes, in the middle of another run.
     */
    public static boolean restore(List<? extends EmbeddedBroker> brokers) throws InterruptedException {
        AtomicInteger tries = new AtomicInteger();
        return brokers.stream().allMatch(broker -> broker.condition() == EmbeddedBroker.Condition.UP)
                // A replica may have yet to catch up, or a broker to find the controller, so each is asked in turn.
                && Timeouts.pollUntil(
                        RESTORE_LIMIT,
                        POLL_MILLIS,
                        () -> elect(brokers.get(tries.getAndIncrement() % brokers.size()))
                                && holds(
                                        brokers,
                                        one -> isWhole(one) && one.replicas().indexOf(one.leader()) == 0));
    }

    private static boolean elect(EmbeddedBroker asked) {
        try (BrokerSocket socket = new BrokerSocket(asked)) {
            socket.electPreferredLeaders();
            return true;
        } catch (IOException starting) {
            return false;
        }
    }
}
