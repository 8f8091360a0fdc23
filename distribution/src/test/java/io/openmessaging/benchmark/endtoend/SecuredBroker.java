package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.embedded.kafka.EmbeddedKafkaProvider;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.ChildJvm;
import io.openmessaging.benchmark.spi.child.FreePorts;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real broker that takes clients only over TLS and with a SASL log-in. Embedded brokers offer neither. */
final class SecuredBroker implements AutoCloseable {
    static final String PASSWORD = "log-in-9d41c7";
    static final String STORE_PASSWORD = "store-5be20a";

    private final Path store;
    private final String address;
    private final ChildJvm jvm;

    SecuredBroker(Path folder) throws IOException {
        store = folder.resolve("broker.p12");
        makeCertificate(store);
        List<String> addresses = FreePorts.find(3).stream()
                .map(port -> FreePorts.HOST + ":" + port)
                .toList();
        address = addresses.get(0);
        Path config = Files.writeString(folder.resolve("server.properties"), """
                node.id=1
                process.roles=broker,controller
                listeners=CLIENTS://%1$s,PEERS://%2$s,CONTROLLER://%3$s
                listener.security.protocol.map=CLIENTS:SASL_SSL,PEERS:PLAINTEXT,CONTROLLER:PLAINTEXT
                inter.broker.listener.name=PEERS
                controller.listener.names=CONTROLLER
                controller.quorum.voters=1@%3$s
                log.dirs=%4$s
                sasl.enabled.mechanisms=PLAIN
                listener.name.clients.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_bench="%5$s";
                ssl.keystore.type=PKCS12
                ssl.keystore.location=%6$s
                ssl.keystore.password=%7$s
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.state.log.num.partitions=1
                group.initial.rebalance.delay.ms=0
                log.cleaner.dedupe.buffer.size=8388608
                """.formatted(
                address, addresses.get(1), addresses.get(2), folder.resolve("data"), PASSWORD, store, STORE_PASSWORD));
        Path ready = folder.resolve("ready");
        jvm = ChildJvm.start(new ChildJvm.Launch(
                Path.of(System.getProperty("java.home")),
                List.of("-Xmx400m", "-XX:TieredStopAtLevel=1", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn"),
                List.of(
                        ChildJvm.runtimeJars("kafka", "embedded-kafka"),
                        ChildJvm.locationOf(EmbeddedKafkaProvider.class)),
                EmbeddedKafkaProvider.class.getPackageName() + ".BrokerMain",
                List.of(config.toString(), "c2VjdXJlZC1icm9rZXItMQ", "1", ready.toString()),
                folder,
                folder.resolve("broker.log")));
        await().atMost(Launch.PATIENCE)
                .failFast(() -> assertThat(jvm.death()).isEmpty())
                .until(() -> Files.exists(ready));
    }

    /** A driver file. The certificate is its own authority, so the broker's store serves as the trust store. */
    Settings driverFile(String password) {
        return Settings.parse(
                        "{name: secured, driverClass: io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver}")
                .with("commonConfig", """
                        bootstrap.servers=%s
                        security.protocol=SASL_SSL
                        sasl.mechanism=PLAIN
                        sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username="bench" password="%s";
                        ssl.truststore.type=PKCS12
                        ssl.truststore.location=%s
                        ssl.truststore.password=%s
                        """.formatted(address, password, store, STORE_PASSWORD));
    }

    @Override
    public void close() {
        jvm.close();
    }

    private static void makeCertificate(Path store) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", store.toString()));
        command.addAll(List.of(("-genkeypair -keyalg EC -storetype PKCS12 -dname CN=broker -ext san=ip:"
                        + FreePorts.HOST + " -storepass " + STORE_PASSWORD)
                .split(" ")));
        Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(keytool.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(keytool.onExit().join().exitValue()).as(output).isZero();
    }
}
