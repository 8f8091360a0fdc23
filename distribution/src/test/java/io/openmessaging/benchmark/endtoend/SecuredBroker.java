package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.openmessaging.benchmark.embedded.kafka.EmbeddedKafkaProvider;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.spi.child.ChildJvm;
import io.openmessaging.benchmark.spi.child.FreePorts;
import io.openmessaging.benchmark.spi.child.ScratchFolder;
import io.openmessaging.benchmark.text.PropertiesText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;

/**
 * A real broker with a listener for each kind of log-in, and Kafka's authorizer. Embedded brokers offer neither. All
 * tests of a JVM share it, so each keeps to users and topics of its own.
 */
final class SecuredBroker {
    /** May do anything, by any log-in. Other users may do what their ACLs allow. */
    static final String USER = "bench";

    /** Every user's. */
    static final String PASSWORD = "log-in-9d41c7";

    /** Both SASL listeners take PLAIN, SCRAM-SHA-512 and OAUTHBEARER. {@code SSL} asks for a client certificate. */
    enum Listener {
        PLAINTEXT,
        SASL_PLAINTEXT,
        SASL_SSL,
        SSL
    }

    private static SecuredBroker shared;

    final Identity server;
    final Identity client;
    final TokenServer tokens = new TokenServer();

    private final List<Integer> ports = FreePorts.find(Listener.values().length + 1);
    private final Admin admin;

    static synchronized SecuredBroker shared() {
        if (shared == null) {
            try {
                shared = new SecuredBroker();
            } catch (IOException | GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        }
        return shared;
    }

    private SecuredBroker() throws IOException, GeneralSecurityException {
        ScratchFolder scratch = ScratchFolder.in(Path.of(System.getProperty("java.io.tmpdir")));
        Path folder = scratch.path();
        server = Identity.create(folder, "broker");
        client = Identity.create(folder, USER);
        String keySet = "file:" + Files.writeString(folder.resolve("jwks.json"), tokens.keySet());
        Path config = Files.writeString(folder.resolve("server.properties"), properties(folder, keySet));
        // BrokerMain reports those of the settings listed here that Kafka does not know.
        Files.createFile(folder.resolve("asked.txt"));
        Path ready = folder.resolve("ready");
        ChildJvm jvm = ChildJvm.start(new ChildJvm.Launch(
                Path.of(System.getProperty("java.home")),
                List.of(
                        "-Xmx512m",
                        "-XX:TieredStopAtLevel=1",
                        "-Dorg.apache.kafka.sasl.oauthbearer.allowed.urls=" + keySet),
                List.of(
                        ChildJvm.runtimeJars("kafka", "embedded-kafka"),
                        ChildJvm.locationOf(EmbeddedKafkaProvider.class)),
                EmbeddedKafkaProvider.class.getPackageName() + ".BrokerMain",
                List.of(config.toString(), "c2VjdXJlZC1icm9rZXItMQ", "1", ready.toString()),
                folder,
                folder.resolve("broker.log")));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            jvm.close();
            scratch.close();
        }));
        await().atMost(Launch.PATIENCE)
                .failFast(() -> assertThat(jvm.death()).isEmpty())
                .until(() -> Files.exists(ready));
        admin = Admin.create(Map.of("bootstrap.servers", address(Listener.PLAINTEXT)));
        addScramUser(USER);
    }

    String address(Listener listener) {
        return FreePorts.HOST + ":" + ports.get(listener.ordinal());
    }

    /** May do anything, such as set ACLs and quotas. Do not close it. */
    Admin admin() {
        return admin;
    }

    /** Returns once the user can log in, with the text of a client.properties for {@code SASL_PLAINTEXT}. */
    String addScramUser(String user) {
        String properties = """
                security.protocol=SASL_PLAINTEXT
                sasl.mechanism=SCRAM-SHA-512
                sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required \\
                  username="%s" password="%s";
                """.formatted(user, PASSWORD);
        admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(
                        user, new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096), PASSWORD)))
                .all()
                .toCompletionStage()
                .toCompletableFuture()
                .join();
        Map<String, Object> config = new HashMap<>(PropertiesText.parse(properties));
        config.put("bootstrap.servers", address(Listener.SASL_PLAINTEXT));
        await().atMost(Launch.PATIENCE)
                .ignoreException(ExecutionException.class)
                .until(() -> {
                    try (Admin own = Admin.create(config)) {
                        return own.describeCluster().clusterId().get() != null;
                    }
                });
        return properties;
    }

    /** For PLAIN over TLS. The certificate is its own authority, so the broker's store serves as the trust store. */
    Settings driverFile(String password) {
        return Settings.parse(
                        "{name: secured, driverClass: io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver}")
                .with("commonConfig", """
                        bootstrap.servers=%s
                        security.protocol=SASL_SSL
                        sasl.mechanism=PLAIN
                        sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username="%s" password="%s";
                        ssl.truststore.type=PKCS12
                        ssl.truststore.location=%s
                        ssl.truststore.password=%s
                        """.formatted(
                                address(Listener.SASL_SSL), USER, password, server.pkcs12(), Identity.STORE_PASSWORD));
    }

    private String properties(Path folder, String keySet) {
        String controller = FreePorts.HOST + ":" + ports.get(Listener.values().length);
        Map<String, String> config = PropertiesText.parse("""
                node.id=1
                process.roles=broker,controller
                inter.broker.listener.name=PLAINTEXT
                controller.listener.names=CONTROLLER
                authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
                sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-512,OAUTHBEARER
                listener.name.ssl.ssl.client.auth=required
                listener.name.sasl_ssl.plain.connections.max.reauth.ms=1500
                ssl.keystore.type=PEM
                ssl.truststore.type=PEM
                num.network.threads=1
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.state.log.num.partitions=1
                share.coordinator.state.topic.replication.factor=1
                share.coordinator.state.topic.min.isr=1
                share.coordinator.state.topic.num.partitions=1
                group.initial.rebalance.delay.ms=0
                log.cleaner.dedupe.buffer.size=8388608
                """);
        config.put("listeners", each(listener -> listener + "://" + address(listener)) + ",CONTROLLER://" + controller);
        config.put(
                "listener.security.protocol.map",
                each(listener -> listener + ":" + listener) + ",CONTROLLER:PLAINTEXT");
        config.put("controller.quorum.voters", "1@" + controller);
        config.put("log.dirs", folder.resolve("data").toString());
        config.put("super.users", "User:ANONYMOUS;User:" + USER + ";User:CN=" + USER);
        config.put("ssl.keystore.location", server.keyAndCertificatePem().toString());
        config.put("ssl.truststore.location", client.certificatePem().toString());
        config.put("sasl.oauthbearer.jwks.endpoint.url", keySet);
        config.put("sasl.oauthbearer.expected.audience", TokenServer.AUDIENCE);
        config.put("sasl.oauthbearer.expected.issuer", TokenServer.ISSUER);
        String security = "org.apache.kafka.common.security.";
        for (String listener : List.of("listener.name.sasl_plaintext.", "listener.name.sasl_ssl.")) {
            config.put(
                    listener + "plain.sasl.jaas.config",
                    security + "plain.PlainLoginModule required user_" + USER + "=\"" + PASSWORD + "\";");
            config.put(listener + "scram-sha-512.sasl.jaas.config", security + "scram.ScramLoginModule required;");
            config.put(
                    listener + "oauthbearer.sasl.jaas.config",
                    security + "oauthbearer.OAuthBearerLoginModule required;");
            config.put(
                    listener + "oauthbearer.sasl.server.callback.handler.class",
                    security + "oauthbearer.OAuthBearerValidatorCallbackHandler");
        }
        return PropertiesText.format(config);
    }

    private static String each(Function<Listener, String> entry) {
        return Arrays.stream(Listener.values()).map(entry).collect(Collectors.joining(","));
    }
}
