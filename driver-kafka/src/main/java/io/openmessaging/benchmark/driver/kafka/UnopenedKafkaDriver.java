package io.openmessaging.benchmark.driver.kafka;

import io.openmessaging.benchmark.driver.kafka.capture.ClusterWatch;
import io.openmessaging.benchmark.driver.kafka.cluster.LiveBootstrap;
import io.openmessaging.benchmark.driver.kafka.cluster.TopicStorage;
import io.openmessaging.benchmark.driver.kafka.login.ClientFiles;
import io.openmessaging.benchmark.driver.kafka.part.ClientPart;
import io.openmessaging.benchmark.driver.kafka.part.KafkaPart;
import io.openmessaging.benchmark.driver.kafka.part.KafkaParts;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Configurable;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Embeddable;
import io.openmessaging.benchmark.spi.Evidence;
import io.openmessaging.benchmark.spi.Judges;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Monitored;
import io.openmessaging.benchmark.spi.Preflight;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.capability.Capability;
import io.openmessaging.benchmark.spi.capability.Capable;
import io.openmessaging.benchmark.spi.capture.TrafficWatch;
import io.openmessaging.benchmark.spi.capture.WatchesTraffic;
import io.openmessaging.benchmark.spi.storage.DescribesStorage;
import io.openmessaging.benchmark.spi.storage.Storage;
import io.openmessaging.benchmark.spi.usage.Zoned;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** What the Kafka driver answers from a file alone, on an instance that is never initialized. */
public abstract class UnopenedKafkaDriver
        implements Configurable,
                DescribesStorage,
                Preflight,
                Capable,
                Embeddable,
                Judges,
                Monitored,
                WatchesTraffic,
                Zoned {
    final KafkaParts parts = new KafkaParts();
    private final Map<String, ?> preset;

    UnopenedKafkaDriver(Map<String, ?> preset) {
        this.preset = preset;
    }

    @Override
    public List<Key> keys() {
        // A saved run shows these defaults. Its driverClass tells the client.
        return parts.keys().stream()
                .map(key -> preset.containsKey(key.name())
                                && key.children().isEmpty()
                                && !key.name().equals(KafkaDriverFile.CLIENT)
                        ? key.orElse(Objects.requireNonNull(preset.get(key.name())))
                        : key)
                .toList();
    }

    @Override
    public List<Problem> validate(Settings written, Demand demand) {
        List<Problem> problems = new ArrayList<>(KafkaValidation.validate(overPreset(written), demand));
        if (problems.stream().noneMatch(Problem::fatal)) {
            KafkaDriverFile file = complete(written);
            problems.addAll(parts.strayKeys(file.settings()));
            parts.chosenBy(file.settings()).forEach(part -> problems.addAll(part.validate(file)));
            parts.find(file.settings(), ClientPart.class).ifPresent(client -> problems.addAll(client.validate(demand)));
        }
        return problems;
    }

    @Override
    public Settings withBootstrapServers(Settings file, String servers) {
        return KafkaDriverFile.withBootstrapServers(file, servers);
    }

    /** The zones of embedded brokers stand, since a worker's own would match none of them. */
    @Override
    public Settings inZone(Settings file, String zone) {
        return file.has(KafkaDriverFile.CLIENT_ZONES) ? file : file.with(KafkaDriverFile.CLIENT_ZONES, List.of(zone));
    }

    @Override
    public Optional<String> commandConfigKey() {
        return Optional.of(KafkaDriverFile.COMMON);
    }

    @Override
    public Settings withPaths(Settings file, UnaryOperator<String> change) {
        return ClientFiles.withPaths(file, change);
    }

    @Override
    public Storage storage(Settings settings) {
        KafkaDriverFile file = new KafkaDriverFile(settings);
        return TopicStorage.of(file, file.topicConfig());
    }

    @Override
    public List<Check> preflight(Settings written, Demand demand) {
        List<Check> checks = new ArrayList<>();
        KafkaDriverFile file = LiveBootstrap.of(complete(written), checks::add);
        checks.addAll(KafkaPreflight.run(file.settings(), demand));
        parts.chosenBy(file.settings()).forEach(part -> checks.addAll(part.preflight(file, demand, checks)));
        return checks;
    }

    @Override
    public TrafficWatch watch(Settings written, Predicate<String> topics) throws InterruptedException {
        return ClusterWatch.open(LiveBootstrap.of(complete(written), harmless -> {}), topics);
    }

    @Override
    public long heapBytes(Settings written, Demand demand) {
        KafkaDriverFile file = complete(written);
        return parts.find(file.settings(), ClientPart.class)
                .map(client -> client.heapBytes(file, demand))
                .orElse(0L);
    }

    @Override
    public Set<Capability> capabilities(Settings written) {
        return parts.find(complete(written).settings(), ClientPart.class)
                .map(ClientPart::capabilities)
                .orElse(Set.of());
    }

    @Override
    public void checkHost(Settings written) {
        Settings file = complete(written).settings();
        parts.chosenBy(file).forEach(part -> part.checkHost(file));
    }

    @Override
    public void prepare(Settings written, Demand demand, Preparations services) {
        KafkaDriverFile file = complete(written);
        KafkaEmbedding.prepare(file.settings(), demand, parts.versionNeeds(file, demand), services);
        parts.chosenBy(file.settings()).forEach(part -> part.prepare(file.settings(), services));
    }

    @Override
    public Settings alsoServing(Settings file, List<Settings> forms) {
        return KafkaEmbedding.alsoServing(file, forms);
    }

    @Override
    public Settings embed(Settings written, Demand demand, Services services) {
        Settings file = complete(written).settings();
        List<KafkaPart> chosen = parts.chosenBy(file);
        for (KafkaPart part : chosen) {
            file = part.embed(file, demand, services);
        }
        Settings request = KafkaEmbedding.request(file, demand);
        for (KafkaPart part : chosen) {
            request = part.forBrokers(request, file);
        }
        return KafkaEmbedding.start(file, request, services);
    }

    @Override
    public List<Check> judge(Evidence evidence, Map<String, Double> summary) {
        return parts.all(Judges.class)
                .flatMap(part -> part.judge(evidence, summary).stream())
                .toList();
    }

    @Override
    public boolean covers(Evidence evidence, Settings file, Settings form) {
        return parts.all(Judges.class).allMatch(part -> part.covers(evidence, file, form));
    }

    @Override
    public boolean needsMonitors(Settings written) {
        return parts.find(complete(written).settings(), Monitored.class).isPresent();
    }

    @Override
    public String monitorCheck() {
        return parts.all(Monitored.class).findFirst().orElseThrow().monitorCheck();
    }

    @Override
    public Probe monitorProbe(Settings written) {
        Settings file = complete(written).settings();
        return parts.find(file, Monitored.class).orElseThrow().monitorProbe(file);
    }

    private Settings overPreset(Settings written) {
        Map<String, Object> values = new LinkedHashMap<>(written.asMap());
        preset.forEach(values::putIfAbsent);
        return new Settings(values);
    }

    /** The file as its parts want it. */
    final KafkaDriverFile complete(Settings written) {
        Settings file = overPreset(written);
        for (KafkaPart part : parts.chosenBy(file)) {
            file = part.adjust(file);
        }
        return new KafkaDriverFile(file);
    }
}
