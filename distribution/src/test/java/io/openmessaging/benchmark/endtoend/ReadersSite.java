package io.openmessaging.benchmark.endtoend;

import io.openmessaging.benchmark.driver.tiered.embedded.EmbeddedStoreProvider;
import io.openmessaging.benchmark.driver.tiered.embedded.StoreEmbedding;
import io.openmessaging.benchmark.endtoend.SecuredBroker.Listener;
import io.openmessaging.benchmark.spi.Service;
import io.openmessaging.benchmark.spi.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** What the manual takes its reader to have: a cluster with traffic, a store, a worker, and the files that name them. */
final class ReadersSite implements AutoCloseable {
    static final String TOPIC = "readers-orders";

    private final Path folder;
    private final SecuredBroker broker = SecuredBroker.shared();
    private final List<Service> services = new ArrayList<>();
    private final Settings store;
    private final Launch worker;
    private final KafkaProducer<byte[], byte[]> producer;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final ScheduledExecutorService traffic = Executors.newSingleThreadScheduledExecutor();

    ReadersSite(Path folder) throws IOException {
        this.folder = folder;
        worker = Launch.worker(folder.resolve("worker"));
        Settings file = Settings.read(
                Installation.home().resolve("driver-kafka-tiered/s3.yaml").toFile());
        store = StoreEmbedding.embed(file, 0, (kind, request) -> {
                    services.add(new EmbeddedStoreProvider().start(request, folder));
                    return services.get(0);
                })
                .section("store");

        Map<String, Object> client = Map.of(
                "bootstrap.servers",
                broker.address(Listener.PLAINTEXT),
                "group.id",
                "readers-billing",
                "auto.commit.interval.ms",
                200);
        producer = new KafkaProducer<>(client, new ByteArraySerializer(), new ByteArraySerializer());
        consumer = new KafkaConsumer<>(client, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        consumer.subscribe(List.of(TOPIC));
        traffic.scheduleAtFixedRate(
                () -> {
                    producer.send(new ProducerRecord<>(TOPIC, new byte[200]));
                    consumer.poll(Duration.ZERO);
                },
                0,
                20,
                TimeUnit.MILLISECONDS);

        for (String shipped : List.of("examples", "studies", "workloads")) {
            Files.createSymbolicLink(
                    folder.resolve(shipped), Installation.home().resolve(shipped));
        }
        for (String night : List.of("main", "branch")) {
            Files.createSymbolicLink(
                    Files.createDirectories(folder.resolve("nightly")).resolve(night), folder.resolve(night));
        }
        Files.writeString(folder.resolve("client.properties"), broker.addScramUser(SecuredBroker.USER));
        Files.writeString(folder.resolve("hosts.yaml"), "workers: ['" + worker.url() + "']");
        Files.writeString(
                folder.resolve("prices.yaml"),
                "currency: USD\nprices: [{labels: {instance: m6a.large}, perHour: 0.2}]");
        Files.setPosixFilePermissions(
                Files.writeString(folder.resolve("restart-brokers.sh"), "test \"$1\" = tcp"),
                PosixFilePermissions.fromString("rwx------"));
    }

    Map<String, String> variables(boolean logsIn) throws IOException {
        return Map.of(
                "BROKERS", broker.address(logsIn ? Listener.SASL_PLAINTEXT : Listener.PLAINTEXT),
                "DISK", Files.createDirectories(folder.resolve("disk")).toString(),
                "STORE", store.text("endpoint").orElseThrow(),
                "BUCKET", store.text("bucket").orElseThrow(),
                "AWS_ACCESS_KEY_ID", store.text("accessKey").orElseThrow(),
                "AWS_SECRET_ACCESS_KEY", store.text("secretKey").orElseThrow());
    }

    @Override
    public void close() {
        traffic.execute(() -> {
            producer.close();
            consumer.close();
            traffic.shutdown();
        });
        worker.close();
        services.forEach(Service::close);
    }
}
