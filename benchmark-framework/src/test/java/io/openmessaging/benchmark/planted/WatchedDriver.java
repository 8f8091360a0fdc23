package io.openmessaging.benchmark.planted;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Pausable;
import io.openmessaging.benchmark.spi.Seated;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capability.Capability;
import io.openmessaging.benchmark.spi.capability.Capable;
import io.openmessaging.benchmark.spi.fault.FaultAction;
import io.openmessaging.benchmark.spi.fault.FaultContext;
import io.openmessaging.benchmark.spi.fault.FaultProvider;
import io.openmessaging.benchmark.spi.fault.FaultReport;
import io.openmessaging.benchmark.spi.fault.FaultType;
import io.openmessaging.benchmark.spi.fault.InjectsFaults;
import io.openmessaging.benchmark.spi.fault.Proof;
import io.openmessaging.benchmark.spi.fault.Restartable;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import io.openmessaging.benchmark.spi.fault.SystemWatch;
import io.openmessaging.benchmark.spi.fault.WatchesSystem;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.bookkeeper.stats.StatsLogger;

/** A planted driver that watches its system, can restart consumers, and has a fault of its own. */
public final class WatchedDriver extends PlantedDriver implements WatchesSystem, InjectsFaults, FaultProvider, Capable {
    private final Map<ConsumerCallback, BenchmarkConsumer> readers = new ConcurrentHashMap<>();
    private PlantedWatch watch;

    @Override
    public void initialize(File file, StatsLogger stats) throws IOException {
        super.initialize(file, stats);
        watch = PlantedSystem.of(Settings.read(file)).watch;
    }

    @Override
    public Set<Capability> capabilities(Settings file) {
        return Set.of(Capability.RESTARTS);
    }

    /** The system holds a member's messages while it is away. */
    @Override
    public CompletableFuture<BenchmarkConsumer> createConsumer(
            String topic, String subscription, ConsumerCallback callback) {
        if (readers.containsKey(callback)) {
            watch.steps.add("start " + ((Seated) callback).seat().orElseThrow().index());
            watch.tell(SystemEvent.ofGroup(SystemEvent.Kind.MEMBER_JOINED, subscription));
        }
        Pausable reader = (Pausable) readers.computeIfAbsent(
                callback,
                unused -> super.createConsumer(topic, subscription, callback).join());
        reader.resume();
        return CompletableFuture.completedFuture(new Member(reader, callback));
    }

    private final class Member implements BenchmarkConsumer, Pausable, Restartable {
        private final Pausable reader;
        private final ConsumerCallback callback;

        Member(Pausable reader, ConsumerCallback callback) {
            this.reader = reader;
            this.callback = callback;
        }

        @Override
        public void pause() {
            if (!watch.ignoresPauses) {
                reader.pause();
            }
        }

        @Override
        public void resume() {
            reader.resume();
        }

        @Override
        public void closeForRestart() {
            watch.steps.add("stop " + ((Seated) callback).seat().orElseThrow().index());
            reader.pause();
        }

        @Override
        public void close() throws Exception {
            ((BenchmarkConsumer) reader).close();
        }
    }

    @Override
    public SystemWatch watchSystem(List<String> topics, List<String> subscriptions, Consumer<SystemEvent> events) {
        watch.events = events;
        return watch;
    }

    @Override
    public List<FaultType> faultTypes() {
        return List.of(new FaultType("planted-move", FaultType.Span.ENDS_ITSELF, List.of(), entry -> Optional.empty()));
    }

    @Override
    public Set<String> faults(Settings file) {
        return Set.of("planted-move");
    }

    @Override
    public FaultAction action(Fault fault, FaultContext context) {
        return new FaultAction() {
            @Override
            public Optional<String> undoCommand() {
                return Optional.of("unthrottle");
            }

            @Override
            public void begin() throws InterruptedException {
                watch.steps.add("move");
                watch.moveMayEnd.await();
                watch.tell(SystemEvent.ofPartition(
                        SystemEvent.Kind.REPLICAS_MOVED, context.createdTopics().get(0), 0, null));
            }

            @Override
            public void end() {
                watch.steps.add("unthrottle");
            }

            @Override
            public FaultReport report(List<SystemEvent> seen) {
                return new FaultReport(
                        seen.isEmpty() ? Proof.noEffect("nothing moved") : Proof.happened("it moved"),
                        Map.of("to", "server 2"),
                        Map.of(FaultReport.MOVED_BYTES, 4096.0));
            }
        };
    }
}
