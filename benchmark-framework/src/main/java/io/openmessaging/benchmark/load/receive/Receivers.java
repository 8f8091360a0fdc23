package io.openmessaging.benchmark.load.receive;

import io.openmessaging.benchmark.config.ConsumerGroup;
import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.load.ConsumerSlot;
import io.openmessaging.benchmark.load.PartitionLog;
import io.openmessaging.benchmark.load.ReadSettings;
import io.openmessaging.benchmark.load.RunTime;
import io.openmessaging.benchmark.load.payload.Rewriting;
import io.openmessaging.benchmark.load.payload.Stamp;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Receipt;
import io.openmessaging.benchmark.spi.NamedTopics;
import io.openmessaging.benchmark.spi.Pausable;
import io.openmessaging.benchmark.spi.ReportsLag;
import io.openmessaging.benchmark.spi.Subscription;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A worker's consuming side: its consumers, their callbacks, and pausing. */
public final class Receivers {
    private final RunTime time;
    private final ConsumerPause gate = new ConsumerPause();
    private final ProbeArrivals probes = new ProbeArrivals();
    private final List<ReceiveRecorder> recorders = new CopyOnWriteArrayList<>();
    private final List<ReceiveCallback> inboxes = new CopyOnWriteArrayList<>();
    private final List<BenchmarkConsumer> consumers = new CopyOnWriteArrayList<>();

    public Receivers(RunTime time) {
        this.time = time;
    }

    /** Callbacks for these consumers, on few recorders so that histograms do not multiply: one per core and group. */
    public List<BenchmarkDriver.ConsumerInfo> callbacks(
            List<ConsumerSlot> slots, @Nullable Stamp stamp, ReadSettings reading) {
        if (reading.start() == NamedTopics.Start.OLDEST_PAUSED) {
            gate.close();
        }
        Map<List<Object>, ReceiveRecorder> shared = new HashMap<>();
        List<ReceiveCallback> created = new ArrayList<>();
        List<BenchmarkDriver.ConsumerInfo> infos = new ArrayList<>();
        for (ConsumerSlot slot : slots) {
            Optional<String> group = reading.groupOf(slot).map(ConsumerGroup::source);
            ReceiveRecorder recorder = shared.computeIfAbsent(
                    List.of(group, infos.size() % Runtime.getRuntime().availableProcessors()),
                    unused -> new ReceiveRecorder(group.orElse(null)));
            ReceiveCallback inbox = new ReceiveCallback(slot, stamp, reading, probes, recorder, gate, time);
            created.add(inbox);
            infos.add(new BenchmarkDriver.ConsumerInfo(
                    infos.size(),
                    slot.subscription().topic(),
                    slot.subscription().name(),
                    inbox));
        }
        recorders.addAll(shared.values());
        inboxes.addAll(created);
        return infos;
    }

    public void add(List<BenchmarkConsumer> created) {
        consumers.addAll(created);
        // A driver may return consumers in any order, so they cannot be paired with their callbacks.
        if (consumers.stream().allMatch(Pausable.class::isInstance)) {
            inboxes.forEach(ReceiveCallback::consumerPausesItself);
        }
    }

    public List<BenchmarkConsumer> consumers() {
        return consumers;
    }

    public List<Subscription> subscriptions() {
        return inboxes.stream().map(ReceiveCallback::subscription).distinct().toList();
    }

    public ProbeArrivals.Heard heard() {
        return probes.heard();
    }

    public void expect(Rewriting rewriting) {
        inboxes.forEach(inbox -> inbox.expect(rewriting));
    }

    public void logPartitions(Function<ConsumerSlot, PartitionLog> logs) {
        inboxes.forEach(inbox -> inbox.logPartitions(logs));
    }

    public void loadStarts() {
        inboxes.forEach(ReceiveCallback::loadStarts);
    }

    public void pause() {
        gate.close();
        pausable().forEach(Pausable::pause);
    }

    /** Whether every consumer would take up the backlog at once. Asks each of them, since that starts its preparations. */
    public boolean readyToResume(Map<String, Map<Integer, Long>> backlogEnds) {
        gate.backlogEndsAt(backlogEnds);
        return pausable().map(Pausable::readyToResume).reduce(true, Boolean::logicalAnd);
    }

    public void resume() {
        gate.open(time.now());
        pausable().forEach(Pausable::resume);
    }

    public void skipWorkDueBefore(long runNanos) {
        gate.skipWorkDueBefore(runNanos);
    }

    /** Lets blocked callbacks return, so that their consumers can close. */
    public void release() {
        gate.release(time.now());
    }

    public void cut(Metrics metrics, List<Receipt> receipts) {
        recorders.forEach(recorder -> recorder.cut(metrics, receipts));
        working().forEach(work -> work.cut(metrics));
        if (inboxes.stream().anyMatch(ReceiveCallback::checksOrder)) {
            // The counter's presence says that order was checked.
            metrics.count(Names.OUT_OF_ORDER, "msg", 0);
        }
    }

    /** A consumer that cannot tell just now, as in a rebalance, or that is at work, counts as one message behind. */
    public long lag() {
        return consumers.stream()
                        .filter(ReportsLag.class::isInstance)
                        .mapToLong(consumer -> ((ReportsLag) consumer).lag().orElse(1))
                        .sum()
                + working().filter(Processing::isBusy).count();
    }

    private Stream<Processing> working() {
        return inboxes.stream().map(ReceiveCallback::processing).filter(Objects::nonNull);
    }

    private Stream<Pausable> pausable() {
        return consumers.stream().filter(Pausable.class::isInstance).map(Pausable.class::cast);
    }
}
