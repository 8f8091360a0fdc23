package io.openmessaging.benchmark.driver.tiered.kafka;

import io.openmessaging.benchmark.driver.BenchmarkDriver;
import io.openmessaging.benchmark.driver.ConsumerCallback;
import io.openmessaging.benchmark.driver.kafka.BrokerMetric;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.access.AclResource;
import io.openmessaging.benchmark.driver.kafka.access.Need;
import io.openmessaging.benchmark.driver.kafka.access.NeedsPermissions;
import io.openmessaging.benchmark.driver.kafka.access.Permission;
import io.openmessaging.benchmark.driver.kafka.part.KafkaPart;
import io.openmessaging.benchmark.driver.kafka.part.KafkaSession;
import io.openmessaging.benchmark.driver.kafka.version.VersionNeed;
import io.openmessaging.benchmark.driver.tiered.embedded.StoreEmbedding;
import io.openmessaging.benchmark.driver.tiered.store.StorePreflight;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Embeddable;
import io.openmessaging.benchmark.spi.Evidence;
import io.openmessaging.benchmark.spi.Judges;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.storage.Offloads;
import io.openmessaging.benchmark.spi.storage.Progress;
import io.openmessaging.benchmark.spi.storage.Retains;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tiered storage: makes a backlog cold, has retention remove it, and proves that the store took part. */
public final class TieringPart implements KafkaPart, NeedsPermissions, Offloads, Retains, Judges {
    private final DeliveredOffsets deliveries = new DeliveredOffsets();
    private @Nullable KafkaSession session;
    private @Nullable TieredRun run;

    @Override
    public List<Key> keys() {
        return TieredFile.KEYS;
    }

    @Override
    public boolean isChosenBy(Settings file) {
        return file.has(TieredFile.TIERING);
    }

    /** Tiering is on for the topics unless the file turns it off. */
    @Override
    public Settings adjust(Settings file) {
        return file.withProperties(KafkaDriverFile.TOPIC, new TieredFile(file).topicConfig());
    }

    @Override
    public List<Problem> validate(KafkaDriverFile file) {
        return new TieredFile(file.settings()).validate();
    }

    /** A forced offload lowers the topics' local retention. */
    @Override
    public List<Need> needs(KafkaDriverFile file, Demand demand) {
        return new TieredFile(file.settings()).forcesOffload() && demand.topics() > 0 && demand.backlogBytes() > 0
                ? Need.of(
                        Need.Client.ADMIN,
                        AclResource.topics(file, demand.named().all()),
                        Permission.CHANGE_TOPIC_SETTINGS)
                : List.of();
    }

    @Override
    public List<VersionNeed> versionNeeds(KafkaDriverFile file, Demand demand) {
        return new TieredFile(file.settings()).versionNeeds(demand);
    }

    /** The trial of a topic has shown whether the brokers have tiered storage. */
    @Override
    public List<Check> preflight(KafkaDriverFile file, Demand demand, List<Check> earlier) {
        return new TieredFile(file.settings())
                .store().map(StorePreflight::check).stream().toList();
    }

    @Override
    public void prepare(Settings file, Embeddable.Preparations services) {
        if (!new TieredFile(file).embedsOnRealStore()) {
            StoreEmbedding.prepare(services);
        }
    }

    @Override
    public Settings embed(Settings file, Demand demand, Embeddable.Services services) {
        return TieredEmbedding.startStore(new TieredFile(file), demand, services);
    }

    @Override
    public Settings forBrokers(Settings request, Settings file) {
        return TieredEmbedding.withPlugIn(request, file);
    }

    @Override
    public synchronized void connected(KafkaSession opened) {
        session = opened;
    }

    @Override
    public ConsumerCallback callbackFor(BenchmarkDriver.ConsumerInfo consumer, ConsumerCallback callback) {
        return deliveries.noting(consumer.topic(), consumer.subscriptionName(), callback);
    }

    @Override
    public List<BrokerMetric> brokerMetrics(Settings file) {
        TieredFile tiered = new TieredFile(file);
        List<BrokerMetric> metrics = new ArrayList<>(RemoteMetrics.of(tiered.dialect()));
        if (tiered.isTiered()) {
            metrics.addAll(RemoteMetrics.usage());
        }
        return metrics;
    }

    @Override
    public List<Probe> probes(KafkaSession opened, List<String> topics, boolean lead) {
        return lead ? List.of(run(topics)) : List.of();
    }

    @Override
    public List<Check> judge(Evidence evidence, Map<String, Double> summary) {
        return Stream.concat(
                        evidence.as(UploadsCheck.NAME, UploadsCheck.class).map(seen -> seen.judge(summary)).stream(),
                        evidence
                                .as(RemoteReadsCheck.NAME, RemoteReadsCheck.class)
                                .map(seen -> seen.judge(summary))
                                .stream())
                .toList();
    }

    @Override
    public void rehearse(List<String> topics, boolean expires) throws InterruptedException {
        run(topics).rehearse(expires);
    }

    @Override
    public Progress offload(List<String> topics, long unread) {
        return run(topics).offload(unread);
    }

    @Override
    public synchronized Optional<String> stallCause() {
        return Optional.ofNullable(run).flatMap(TieredRun::stallCause);
    }

    @Override
    public void retain(List<String> topics, Duration time, long bytes) throws InterruptedException {
        run(topics).retention.retain(time, bytes);
    }

    @Override
    public Progress expire(List<String> topics) {
        return run(topics).expire();
    }

    @Override
    public Map<String, Long> removed(List<String> topics) throws InterruptedException {
        return run(topics).retention.removed();
    }

    @Override
    public long deliveredOf(Map<String, Long> removed) {
        return deliveries.below(removed);
    }

    @Override
    public synchronized void close() {
        if (run != null) {
            run.end();
        }
    }

    private synchronized TieredRun run(List<String> topics) {
        if (run == null) {
            run = new TieredRun(Objects.requireNonNull(session, "The driver is not initialized"), topics);
        }
        return run;
    }
}
