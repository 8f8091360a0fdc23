package io.openmessaging.benchmark.driver.kafka.watch;

import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.driver.kafka.part.KafkaSession;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.spi.fault.SystemState;
import io.openmessaging.benchmark.spi.fault.SystemWatch;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.common.Node;

/** Watches the brokers, and the run's own partitions and groups. It needs only the right to describe those. */
public final class KafkaWatch implements SystemWatch {
    private static final Duration START_LIMIT = Timeouts.scaled(Duration.ofSeconds(20));

    private final BrokerPoller brokers;
    private final GroupPoller groups;

    private KafkaWatch(BrokerPoller brokers, GroupPoller groups) {
        this.brokers = brokers;
        this.groups = groups;
    }

    /** As {@link io.openmessaging.benchmark.spi.fault.WatchesSystem#watchSystem}. */
    public static SystemWatch open(
            KafkaSession session, List<String> topics, List<String> groups, Consumer<SystemEvent> events)
            throws InterruptedException {
        Deadline deadline = new Deadline(START_LIMIT);
        Collection<Node> nodes;
        try {
            nodes = deadline.await(session.admin().describeCluster().nodes());
        } catch (ExecutionException e) {
            throw BenchmarkException.because("Cannot list the brokers, to watch the faults", e);
        }
        // How things stand at first is no event.
        AtomicBoolean telling = new AtomicBoolean();
        Set<String> original =
                nodes.stream().map(node -> ClusterChanges.name(node.id())).collect(Collectors.toSet());
        Consumer<SystemEvent> later = event -> {
            if (event.kind() == SystemEvent.Kind.SERVER_JOINED && !original.contains(event.server())) {
                session.brokers().clusterGrew();
            }
            if (telling.get()) {
                events.accept(event);
            }
        };
        KafkaWatch watch = new KafkaWatch(
                new BrokerPoller(session.file().adminProperties(), nodes, topics, later),
                new GroupPoller(session.file(), groups, later));
        watch.brokers.start();
        watch.groups.start();
        try {
            // A slow first connection would otherwise pass for a broker that joins.
            SystemState state;
            do {
                state = watch.state();
            } while ((state.servers().size() < nodes.size() || !state.groupsStable()) && deadline.pauseForRetry());
        } catch (InterruptedException e) {
            watch.close();
            throw e;
        }
        telling.set(true);
        return watch;
    }

    @Override
    public SystemState state() throws InterruptedException {
        SystemState state = brokers.look();
        return state.answers() ? new SystemState(true, state.servers(), state.replicated(), groups.look()) : state;
    }

    @Override
    public void close() {
        brokers.close();
        groups.close();
    }
}
