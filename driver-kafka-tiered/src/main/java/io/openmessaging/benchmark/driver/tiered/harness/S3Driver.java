package io.openmessaging.benchmark.driver.tiered.harness;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.driver.tiered.embedded.StoreEmbedding;
import io.openmessaging.benchmark.driver.tiered.store.ObjectStore;
import io.openmessaging.benchmark.driver.tiered.store.StoreFailures;
import io.openmessaging.benchmark.driver.tiered.store.StorePreflight;
import io.openmessaging.benchmark.driver.tiered.store.StoreSettings;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Configurable;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Embeddable;
import io.openmessaging.benchmark.spi.IdentifiesSystem;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Preflight;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.operation.Operation;
import io.openmessaging.benchmark.spi.operation.OperationDriver;
import io.openmessaging.benchmark.spi.operation.OperationType;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.bookkeeper.stats.StatsLogger;

/** Drives an object store directly, as a broker's tiering plug-in would. It carries no messages. */
public final class S3Driver
        implements BenchmarkDriver, OperationDriver, IdentifiesSystem, Configurable, Preflight, Embeddable {
    private static final Map<String, StoreOperationType> TYPES = Stream.of(
                    new TierFetch(), new RangeRead(), new StoreCheck())
            .collect(Collectors.toMap(OperationType::name, type -> type));
    private static final String NO_MESSAGES =
            "this driver tests an object store, and carries no messages; use a workload with an operation, such as workloads/tier-fetch.yaml";

    private Settings file = Settings.EMPTY;

    @Override
    public List<Key> keys() {
        return List.of(
                StoreSettings.KEY,
                Key.section("embedded", "For `--embedded`.", List.of(StoreEmbedding.STORE_DIR, Embeddable.FRESH)));
    }

    @Override
    public List<Problem> validate(Settings file, Demand demand) {
        return demand.operation().isPresent() || demand.equals(Demand.MINIMAL)
                ? StoreSettings.of(file).validate()
                : List.of(Problem.error("driverClass", NO_MESSAGES));
    }

    @Override
    public Settings embed(Settings file, Demand demand, Services services) {
        return StoreEmbedding.embed(
                file,
                typeOf(demand)
                        .map(type -> type.storedBytes(demand.operations()))
                        .orElse(0L),
                services);
    }

    @Override
    public List<Check> preflight(Settings file, Demand demand) {
        List<Check> checks = new ArrayList<>(List.of(StorePreflight.check(StoreSettings.of(file))));
        typeOf(demand).ifPresent(type -> checks.addAll(type.checkHost(demand.operations())));
        return checks;
    }

    private static Optional<StoreOperationType> typeOf(Demand demand) {
        return demand.operation().map(TYPES::get);
    }

    @Override
    public Set<String> operations() {
        return Set.copyOf(TYPES.keySet());
    }

    @Override
    public void initialize(File configurationFile, StatsLogger statsLogger) throws IOException {
        file = Settings.read(configurationFile);
    }

    @Override
    public Operation open(Operation.Share share, MetricSink sink) {
        // A lane that waited for a connection would time the wait.
        int connections = share.lanes() + StoreContract.CONNECTIONS;
        return typeOf(Demand.ofOperations(share.workload()))
                .orElseThrow()
                .open(ObjectStore.counted(StoreSettings.of(file), share.run(), connections, sink), share, sink);
    }

    @Override
    public String system() {
        return ObjectStore.identify(StoreSettings.of(file));
    }

    @Override
    public void deleteRun(String run) {
        try (ObjectStore store = ObjectStore.open(StoreSettings.of(file).withRetriesForCleanUp(), run)) {
            try {
                store.empty();
            } catch (RuntimeException e) {
                throw new BenchmarkException(StoreFailures.cause(e) + "; " + store.location() + " stays", e);
            }
        }
    }

    @Override
    public String getTopicNamePrefix() {
        throw new BenchmarkException(NO_MESSAGES);
    }

    @Override
    public CompletableFuture<Void> createTopic(String topic, int partitions) {
        throw new BenchmarkException(NO_MESSAGES);
    }

    @Override
    public CompletableFuture<BenchmarkProducer> createProducer(String topic) {
        throw new BenchmarkException(NO_MESSAGES);
    }

    @Override
    public CompletableFuture<BenchmarkConsumer> createConsumer(
            String topic, String subscriptionName, ConsumerCallback callback) {
        throw new BenchmarkException(NO_MESSAGES);
    }

    @Override
    public void close() {}
}
