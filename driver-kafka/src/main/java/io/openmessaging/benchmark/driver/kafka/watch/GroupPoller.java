package io.openmessaging.benchmark.driver.kafka.watch;

import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.bounded.Background;
import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.RetriableException;

/** Asks the coordinators for the run's groups, on a thread and a client of its own, since one may be down. */
final class GroupPoller implements AutoCloseable {
    private static final Duration CALL_LIMIT = Timeouts.scaled(Duration.ofSeconds(2));
    private static final long PERIOD_MILLIS = 300L * Timeouts.factor();

    private final Admin admin;
    private final boolean share;
    private final List<String> groups;
    private final GroupChanges changes;
    private final Thread thread = Background.daemon("kafka-watch-groups", this::run);

    GroupPoller(KafkaDriverFile file, List<String> groups, Consumer<SystemEvent> events) {
        admin = KafkaClients.admin(file.adminProperties(), CALL_LIMIT);
        share = file.usesShareGroups();
        this.groups = groups.stream().distinct().toList();
        changes = new GroupChanges(events);
    }

    void start() {
        thread.start();
    }

    private void run() {
        try {
            while (!groups.isEmpty()) {
                // Many groups are asked for less often.
                Thread.sleep(Math.max(PERIOD_MILLIS, 5L * groups.size()));
                look();
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    /** Whether all are stable. A group that the cluster does not know, or will not describe, has no rebalance to wait for. */
    synchronized boolean look() throws InterruptedException {
        Deadline deadline = new Deadline(CALL_LIMIT);
        Map<String, KafkaFuture<GroupChanges.Group>> asked = new LinkedHashMap<>();
        if (share) {
            admin.describeShareGroups(groups)
                    .describedGroups()
                    .forEach((name, found) -> asked.put(name, found.thenApply(GroupChanges.Group::of)));
        } else {
            admin.describeConsumerGroups(groups)
                    .describedGroups()
                    .forEach((name, found) -> asked.put(name, found.thenApply(GroupChanges.Group::of)));
        }
        boolean stable = true;
        for (var answer : asked.entrySet()) {
            try {
                GroupChanges.Group group = deadline.await(answer.getValue());
                changes.group(answer.getKey(), group);
                stable &= !group.isRebalancing();
            } catch (ExecutionException e) {
                stable &= !(e.getCause() instanceof RetriableException);
            }
        }
        return stable;
    }

    @Override
    public void close() {
        thread.interrupt();
        Background.awaitEnd(thread, Background.CLOSE_LIMIT);
        KafkaClients.close(admin);
    }
}
