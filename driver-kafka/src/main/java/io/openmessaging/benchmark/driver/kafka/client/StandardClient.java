package io.openmessaging.benchmark.driver.kafka.client;

import io.openmessaging.benchmark.driver.BenchmarkConsumer;
import io.openmessaging.benchmark.driver.BenchmarkDriver.ConsumerInfo;
import io.openmessaging.benchmark.driver.BenchmarkDriver.ProducerInfo;
import io.openmessaging.benchmark.driver.BenchmarkProducer;
import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkConsumer;
import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkProducer;
import io.openmessaging.benchmark.driver.kafka.KafkaClients;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.access.AclResource;
import io.openmessaging.benchmark.driver.kafka.access.Need;
import io.openmessaging.benchmark.driver.kafka.access.NeedsPermissions;
import io.openmessaging.benchmark.driver.kafka.access.Permission;
import io.openmessaging.benchmark.driver.kafka.part.ClientPart;
import io.openmessaging.benchmark.driver.kafka.part.KafkaSession;
import io.openmessaging.benchmark.driver.kafka.usage.NodeMetrics;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.NamedTopics.Start;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.Subscription;
import io.openmessaging.benchmark.spi.capability.Capability;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.producer.Producer;
import org.jspecify.annotations.Nullable;

/** Kafka's own producers, and its consumers in consumer groups. */
public class StandardClient implements ClientPart, NeedsPermissions {

    final ClientProbe probe = new ClientProbe();
    final Map<String, List<PollingConsumer>> byGroup = new ConcurrentHashMap<>();

    /** Each member's properties. One that takes its place has the same, and so its static identity and its zone. */
    private final Map<PollingConsumer, Map<String, String>> identities = new ConcurrentHashMap<>();

    @Override
    public boolean isChosenBy(Settings settings) {
        KafkaDriverFile file = new KafkaDriverFile(settings);
        return file.usesClient("standard") && !file.usesShareGroups();
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.HEADERS, Capability.TOMBSTONES, Capability.PROCESSING, Capability.RESTARTS);
    }

    @Override
    public long heapBytes(KafkaDriverFile file, Demand demand) {
        return new ClientHeap(file, demand).bytes();
    }

    @Override
    public List<Need> needs(KafkaDriverFile file, Demand demand) {
        List<Need> needs = new ArrayList<>();
        if (demand.producers() > 0 && file.usesTransactions()) {
            needs.add(new Need(
                    Need.Client.PRODUCER, Permission.USE_TRANSACTIONAL_ID, AclResource.transactionalIds(file)));
        }
        if (demand.consumers() > 0) {
            needs.add(new Need(Need.Client.CONSUMER, Permission.JOIN_GROUP, AclResource.groups(file)));
            needs.add(new Need(Need.Client.ADMIN, Permission.DELETE_GROUP, AclResource.groups(file)));
        }
        return needs;
    }

    @Override
    public BenchmarkProducer producer(KafkaSession session, ProducerInfo wanted) {
        Map<String, String> properties = session.traffic()
                .placeProducer(ClientProbe.withShortWindow(session.file().producerProperties()), wanted.topic());
        Optional<Transactions> transactions = Transactions.of(session.file().settings());
        Producer<String, byte[]> client = KafkaClients.producer(properties);
        probe.watch(client.metrics());
        session.traffic().watchProducer(properties, wanted.topic(), new NodeMetrics(client.metrics()));
        return transactions.isPresent()
                ? TransactionalProducer.open(client, wanted.topic(), transactions.get(), probe.transactions)
                : KafkaBenchmarkProducer.open(client, properties, wanted.topic());
    }

    @Override
    public BenchmarkConsumer consumer(KafkaSession session, ConsumerInfo wanted, @Nullable Start start) {
        Map<String, String> properties =
                takePlace(wanted).map(identities::remove).orElseGet(() -> properties(session, wanted, start));
        KafkaBenchmarkConsumer consumer = KafkaBenchmarkConsumer.open(
                properties, wanted.topic(), wanted.consumerCallback(), probe.events, start == Start.OLDEST_PAUSED);
        probe.watch(consumer.metrics());
        session.traffic().watchConsumer(properties, new NodeMetrics(consumer.metrics()));
        identities.put(consumer, properties);
        return joined(wanted, consumer);
    }

    /** Forgets and returns a member of the group that was closed for a restart, if there is one. */
    final synchronized Optional<PollingConsumer> takePlace(ConsumerInfo wanted) {
        List<PollingConsumer> members = byGroup.getOrDefault(wanted.subscriptionName(), List.of());
        Optional<PollingConsumer> gone =
                members.stream().filter(member -> member.restarting).findFirst();
        gone.ifPresent(members::remove);
        return gone;
    }

    final BenchmarkConsumer joined(ConsumerInfo wanted, PollingConsumer consumer) {
        byGroup.computeIfAbsent(wanted.subscriptionName(), name -> new CopyOnWriteArrayList<>())
                .add(consumer);
        return consumer;
    }

    static Map<String, String> properties(KafkaSession session, ConsumerInfo wanted, @Nullable Start start) {
        Map<String, String> properties =
                ClientProbe.withShortWindow(session.file().consumerProperties(wanted.subscriptionName()));
        if (start != null) {
            properties.put(KafkaDriverFile.OFFSET_RESET, start == Start.NEWEST ? "latest" : "earliest");
        }
        return session.traffic().placeConsumer(properties, wanted.subscriptionName());
    }

    @Override
    public void awaitConsumers(KafkaSession session, List<Subscription> subscriptions, Duration limit)
            throws InterruptedException {
        new GroupReadiness(session, byGroup).await(subscriptions, limit);
    }

    @Override
    public List<Probe> probes(KafkaSession session, List<String> topics, boolean lead) {
        return List.of(probe.describing(session, lead));
    }
}
