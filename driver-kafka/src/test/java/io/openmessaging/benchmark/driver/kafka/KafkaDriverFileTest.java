package io.openmessaging.benchmark.driver.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.driver.kafka.jmx.JmxAccess;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KafkaDriverFileTest {
    private static final Settings CLOUD = Settings.parse("""
            replicationFactor: 3
            embedded: {heap: 2G}
            commonConfig: |
              bootstrap.servers=real:9092
              security.protocol=SASL_SSL
              sasl.jaas.config=secret
              config.providers=file
              client.id=bench,az={zone.id}
            producerConfig: |
              bootstrap.servers=real:9093
              ssl.key.password=secret
              monitor.bootstrap.servers=real:9094
              linger.ms=${file:/secret:linger}
              acks=1
            consumerConfig: |
              client.rack={zone.id}
              group.id=mine
              group.instance.id=one
            """);

    @Test
    void eachClientGetsTheZoneAndIdsOfItsOwn() {
        KafkaDriverFile file = new KafkaDriverFile(CLOUD, "az0");
        Map<String, String> first = file.consumerProperties("sub");
        Map<String, String> second = file.consumerProperties("sub");

        assertThat(first).containsEntry("client.rack", "az0").containsEntry("group.id", "sub");
        assertThat(first.get("client.id")).startsWith("bench,az=az0,").isNotEqualTo(second.get("client.id"));
        assertThat(first.get("group.instance.id")).isNotEqualTo(second.get("group.instance.id"));
    }

    @Test
    void anUnsetZoneAndMissingBlocksAreEmpty() {
        assertThat(new KafkaDriverFile(CLOUD).consumerProperties("sub")).containsEntry("client.rack", "");
        assertThat(new KafkaDriverFile(Settings.EMPTY).producerProperties()).isEmpty();
    }

    @Test
    void otherBootstrapServersReachEveryClient() {
        KafkaDriverFile file = new KafkaDriverFile(KafkaDriverFile.withBootstrapServers(CLOUD, "other:1"));

        assertThat(List.of(file.adminProperties(), file.producerProperties(), file.consumerProperties("sub")))
                .allSatisfy(client -> assertThat(client).containsEntry("bootstrap.servers", "other:1"));
    }

    @Test
    void embeddingLeavesNoRealAddressAndNoCredential() {
        assertThat(KafkaEmbedding.pointedAt(CLOUD, "127.0.0.1:1").toYaml())
                .contains("acks=1", "127.0.0.1:1")
                .doesNotContain("real", "secret", "SASL", "providers");
    }

    @Test
    void embeddingAsksForOneBrokerPerReplica() {
        assertThat(KafkaEmbedding.request(CLOUD, new Demand(1, 1, 1, 1, 100, 5_000))
                        .asMap())
                .isEqualTo(Map.of("heap", "2G", "brokers", 3L, "replicationFactor", 3, "payloadBytes", 5_000L));
    }

    @Test
    void embeddingLeavesNoRealJmxPort() {
        Settings file = CLOUD.with("jmx", "real:9999").with("jmxUsername", "me").with("jmxPassword", "secret");

        assertThat(KafkaEmbedding.pointedAt(file, "127.0.0.1:1").toYaml()).doesNotContain("jmx");
    }

    @Test
    void embeddedBrokersActOnFlushMsAndOnRetention() {
        Settings file = CLOUD.with("topicConfig", "flush.ms=100\nretention.bytes=1000");
        Settings request = KafkaEmbedding.request(file, new Demand(1, 1, 1, 1, 100, 5_000));

        assertThat(request.integer("payloadBytes")).contains(0L);
        assertThat(request.properties("brokerConfig"))
                .containsEntry("log.flush.scheduler.interval.ms", "10")
                // Or internal topics would take the 10 ms.
                .containsEntry("log.flush.interval.ms", String.valueOf(Long.MAX_VALUE))
                .containsEntry("log.retention.check.interval.ms", "1000");
    }

    @Test
    void embeddedBrokersServeEveryStreamsReplicasAndTimers() {
        List<Settings> forms = List.of(
                CLOUD.with("replicationFactor", 4).with("topicConfig", "flush.ms=1000"),
                CLOUD.with("topicConfig", "flush.ms=100\nretention.ms=5000"));

        Settings request = KafkaEmbedding.request(KafkaEmbedding.alsoServing(CLOUD, forms), Demand.MINIMAL);

        assertThat(request.integer("brokers")).contains(4L);
        assertThat(request.properties("brokerConfig"))
                .containsEntry("log.flush.scheduler.interval.ms", "10")
                .containsEntry("log.retention.check.interval.ms", "1000");
    }

    @Test
    void aMalformedJmxAddressOrHalfALogInIsRefused() {
        assertThat(JmxAccess.validate(Settings.parse("{jmx: ['a:9999', b], jmxUsername: me}")))
                .extracting(Problem::key)
                .containsExactly("jmx", "jmxUsername");
    }

    @Test
    void requestsHoldAtMost500TopicsAndWhatAControllerTakes() {
        assertThat(TopicAdmin.batches(Collections.nCopies(1_001, 2), records -> records))
                .extracting(List::size)
                .containsExactly(500, 500, 1);
        assertThat(TopicAdmin.batches(Collections.nCopies(100, 101), records -> records))
                .extracting(List::size)
                .containsExactly(89, 11);
    }
}
