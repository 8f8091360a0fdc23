package io.openmessaging.benchmark.driver.kafka.move;

import io.openmessaging.benchmark.driver.kafka.bounded.Deadline;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.spi.TypedKey;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.FaultType;
import io.openmessaging.benchmark.spi.fault.FaultType.Span;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Moves replicas of the topics that the run created, and lasts until they have caught up. */
final class Reassign implements FaultAction {
    static final TypedKey<Long> THROTTLE =
            Key.size("throttle", "The bytes a second that the whole move copies; without it, no limit");
    static final TypedKey<Long> ONTO = Key.integer(
                    "onto",
                    "The id of a broker that is to get its share of the replicas; without it, one replica of each partition moves")
            .between(0, Integer.MAX_VALUE);
    static final FaultType TYPE =
            new FaultType("reassign", Span.ENDS_ITSELF, List.of(THROTTLE, ONTO), Reassign::problem);

    private static final long POLL_MILLIS = 500;
    private static final Duration STALL_LIMIT = Timeouts.scaled(Duration.ofMinutes(2));
    /** For the broker that is asked to hear from the controller. */
    private static final Duration SPREAD_LIMIT = Timeouts.scaled(Duration.ofSeconds(10));

    private final Settings entry;
    private final List<String> topics;
    private final MoveCalls calls;
    private final String bootstrapServers;
    private List<ReplicaMove> moves = List.of();
    private MoveProgress progress = new MoveProgress(List.of());
    private @Nullable MoveThrottle throttle;
    private boolean started;
    private double seconds;
    private Optional<Proof> outcome = Optional.empty();

    Reassign(Settings entry, List<String> topics, Admin admin, String bootstrapServers) {
        this.entry = entry;
        this.topics = topics;
        calls = new MoveCalls(admin);
        this.bootstrapServers = bootstrapServers;
    }

    private static Optional<String> problem(Settings entry) {
        if (entry.has("for")) {
            return Optional.of("a move lasts until its replicas have caught up; remove 'for'");
        }
        return entry.find(THROTTLE)
                .filter(rate -> rate <= 0)
                .map(rate -> "throttle must be more than 0; leave it out for no limit");
    }

    @Override
    public Optional<String> undoCommand() throws InterruptedException {
        if (entry.find(THROTTLE).isPresent()) {
            plan();
        }
        return Optional.ofNullable(throttle).map(limits -> limits.undoCommand(bootstrapServers));
    }

    private void plan() throws InterruptedException {
        if (!moves.isEmpty()) {
            return;
        }
        if (topics.isEmpty()) {
            throw new BenchmarkException(
                    "only topics that the run created are moved, and it created none; let it make its own");
        }
        Optional<Long> rate = entry.find(THROTTLE);
        // A broker has one quota for all moves.
        if (calls.moving().stream().anyMatch(partition -> rate.isPresent() || topics.contains(partition.topic()))) {
            throw new BenchmarkException("another move is under way, and this one would disturb it; wait for its end");
        }
        List<ReplicaMove> chosen = choose();
        if (rate.isPresent()) {
            throttle = new MoveThrottle(calls.admin(), chosen, rate.get());
        }
        moves = chosen;
        progress = new MoveProgress(moves);
    }

    private List<ReplicaMove> choose() throws InterruptedException {
        Optional<Integer> onto = entry.find(ONTO).map(Long::intValue);
        Deadline deadline = new Deadline(SPREAD_LIMIT);
        Collection<Node> brokers = calls.brokers();
        while (onto.isPresent() && brokers.stream().noneMatch(broker -> broker.id() == onto.get())) {
            if (!deadline.pauseForRetry()) {
                throw new BenchmarkException("onto: the cluster has no broker " + onto.get() + "; it has "
                        + brokers.stream().map(Node::id).sorted().toList());
            }
            brokers = calls.brokers();
        }
        MovePlan plan = new MovePlan(calls.replicas(topics), brokers);
        List<ReplicaMove> chosen = onto.map(plan::onto).orElseGet(plan::everyPartition);
        if (chosen.isEmpty()) {
            throw new BenchmarkException(
                    onto.map(id -> "broker " + id + " has its share of the replicas already; leave out 'onto'")
                            .orElse(
                                    "every broker holds every partition, so no replica can move; use more brokers than replicationFactor"));
        }
        return chosen;
    }

    @Override
    public void begin() throws InterruptedException {
        plan();
        // Before anything is changed, so that a missing right shows now.
        progress.update(
                moves.stream().map(ReplicaMove::partition).collect(Collectors.toSet()),
                calls.logSizes(progress.brokers()));
        pace();
        long start = System.nanoTime();
        started = true;
        calls.start(moves);
        Deadline stall = new Deadline(STALL_LIMIT);
        while (!progress.pending().isEmpty()) {
            Thread.sleep(POLL_MILLIS);
            long before = progress.bytes();
            progress.update(calls.moving(), calls.logSizes(progress.brokers()));
            seconds = (System.nanoTime() - start) / 1e9;
            pace();
            if (progress.bytes() > before) {
                stall = new Deadline(STALL_LIMIT);
            } else if (stall.millisLeft() == 1) {
                throw new BenchmarkException(
                        "the move copied nothing for " + Quantities.format(STALL_LIMIT) + "; is a broker down?");
            }
        }
        outcome = Optional.of(confirm());
        calls.electPreferredLeaders(moves);
    }

    private void pace() throws InterruptedException {
        if (throttle != null) {
            throttle.adjust(progress);
        }
    }

    private Proof confirm() throws InterruptedException {
        Deadline deadline = new Deadline(SPREAD_LIMIT);
        Proof proof;
        do {
            proof = proof(moves, calls.replicas(topics));
        } while (proof.verdict() != Proof.Verdict.HAPPENED && deadline.pauseForRetry());
        return proof;
    }

    static Proof proof(List<ReplicaMove> moves, Map<TopicPartition, List<Integer>> found) {
        long astray = moves.stream()
                .filter(move -> !move.to().equals(found.get(move.partition())))
                .count();
        return astray == 0
                ? Proof.happened(
                        moves.size() == 1
                                ? "the replica is where it was sent"
                                : "all " + moves.size() + " replicas are where they were sent")
                : Proof.noEffect(astray + " of " + moves.size() + " replicas are not where they were sent");
    }

    /** A move that is left to run would go on at full speed. */
    @Override
    public void end() throws InterruptedException {
        try {
            if (started && !progress.pending().isEmpty()) {
                calls.cancel(progress.pending());
            }
        } finally {
            if (throttle != null) {
                throttle.remove();
            }
        }
    }

    @Override
    public FaultReport report(List<SystemEvent> seen) {
        if (!started) {
            return FaultReport.of(Proof.noEffect("the move never began"));
        }
        Proof proof = outcome.orElse(Proof.unknown(
                "it was cut off with " + progress.pending().size() + " of " + moves.size() + " replicas still moving"));
        String pace = String.format(
                Locale.ROOT,
                "%s in %.1f s, %s a second",
                Quantities.formatSize((double) progress.bytes()),
                seconds,
                Quantities.formatSize(progress.bytes() / Math.max(seconds, 1e-3)));
        return new FaultReport(
                proof, Map.of("copied", pace), Map.of(FaultReport.MOVED_BYTES, (double) progress.bytes()));
    }
}
