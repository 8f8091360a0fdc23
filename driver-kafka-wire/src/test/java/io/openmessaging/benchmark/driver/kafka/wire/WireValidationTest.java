package io.openmessaging.benchmark.driver.kafka.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.bookkeeper.stats.NullStatsLogger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WireValidationTest {
    private static final File SHIPPED = new File("kafka-wire.yaml");

    @Test
    void theShippedFileIsSoundWithTlsAndSaslToo() throws IOException {
        Settings secure = Settings.read(SHIPPED)
                .withProperty("commonConfig", "security.protocol", "SASL_SSL")
                .withProperty("commonConfig", "sasl.mechanism", "PLAIN")
                .withProperty("commonConfig", "default.api.timeout.ms", "60000")
                .withProperty("consumerConfig", "enable.auto.commit", "false");
        assertThat(new KafkaWireDriver().validate(secure, Demand.MINIMAL)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"group.id", "key.serializer", "value.deserializer"})
    void whatNoClientTakesFromAFileStopsNoRun(String name) throws IOException {
        Settings file = Settings.read(SHIPPED).withProperty("commonConfig", name, "left.over");

        assertThat(new KafkaWireDriver().validate(file, Demand.MINIMAL))
                .singleElement()
                .matches(problem -> problem.ignored() && !problem.fatal());
    }

    @ParameterizedTest
    @CsvSource({
        "producerConfig, partitioner.rack.aware, true, can only honour false",
        "producerConfig, partitioner.class, org.apache.kafka.clients.producer.RoundRobinPartitioner, cannot honour",
        "producerConfig, max.block.ms, 10, cannot honour",
        "producerConfig, transactional.id, t, cannot honour",
        "producerConfig, linger.ms, 9000, at most 8126 ms",
        "consumerConfig, enable.auto.commit, true, can only honour false",
        "consumerConfig, isolation.level, read_committed, can only honour read_uncommitted",
        "consumerConfig, check.crcs, false, can only honour true",
        "consumerConfig, max.poll.records, 10, cannot honour",
        "consumerConfig, group.protocol, consumer, cannot honour",
        "consumerConfig, offsetCommitLingerMs, 10, cannot honour",
        "topicConfig, max.message.bytes, 100000, does not split a batch"
    })
    void aSettingThatWouldBeIgnoredIsRefused(
            String block, String name, String value, String reason, @TempDir Path folder) throws IOException {
        Settings file = Settings.read(SHIPPED).withProperty(block, name, value);
        try (KafkaWireDriver driver = new KafkaWireDriver()) {
            assertThat(driver.validate(file, Demand.MINIMAL))
                    .filteredOn(Problem::fatal)
                    .singleElement()
                    .satisfies(problem -> {
                        assertThat(problem.key()).isEqualTo(block + "." + name);
                        assertThat(problem.message()).contains(reason);
                    });
            File saved = Files.writeString(folder.resolve("driver.yaml"), file.toYaml())
                    .toFile();
            assertThatThrownBy(() -> driver.initialize(saved, NullStatsLogger.INSTANCE))
                    .hasMessageContaining(reason);
        }
    }

    @ParameterizedTest
    @CsvSource({"requestsPerTransaction, 10", "groupType, share"})
    void transactionsAndShareGroupsAreRefused(String key, String value) throws IOException {
        assertThat(new KafkaWireDriver().validate(Settings.read(SHIPPED).with(key, value), Demand.MINIMAL))
                .filteredOn(Problem::fatal)
                .extracting(Problem::key)
                .containsExactly(key);
    }
}
