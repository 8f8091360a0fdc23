package io.openmessaging.benchmark.driver.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KafkaValidationTest {
    private static final Settings FILE = Settings.EMPTY.with("replicationFactor", 3);

    private static List<Problem> validate(String block, String text) {
        return KafkaValidation.validate(FILE.with(block, text), Demand.MINIMAL);
    }

    @Test
    void aPollThatTakesLongerThanTheGroupWaitsIsWarnedOf() {
        Demand slow = new Demand(1, 1, 1, 1, 100, false, 0, false, 0, 0, 1, Demand.Named.NONE, Settings.EMPTY, 1000);

        assertThat(KafkaValidation.validate(FILE, slow))
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("max.poll.interval.ms", "write 150");
        assertThat(KafkaValidation.validate(FILE.with("consumerConfig", "max.poll.records=150"), slow))
                .isEmpty();
    }

    @Test
    void everyShippedFileIsFreeOfProblems() throws IOException {
        File[] files = new File(System.getProperty("brokerlab.home"), "driver-kafka")
                .listFiles((folder, name) -> name.endsWith(".yaml"));
        assertThat(files).hasSizeGreaterThanOrEqualTo(14);
        for (File file : files) {
            assertThat(KafkaValidation.validate(Settings.read(file), Demand.MINIMAL))
                    .as(file.getName())
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            producerConfig | ack=1                         | did you mean 'acks'
            producerConfig | lingr.ms=50                   | did you mean 'linger.ms'
            commonConfig   | bootstrap.server=a:1          | did you mean 'bootstrap.servers'
            topicConfig    | flush.mesages=1               | did you mean 'flush.messages'
            consumerConfig | offsetCommitLingerMS=1        | did you mean 'offsetCommitLingerMs'
            consumerConfig | offsetCommitLingerMs=5s       | '5s' is not valid
            consumerConfig | auto.offset.reset=first       | earliest
            producerConfig | acks=${acks:-1}               | all, -1, 0, 1
            producerConfig | acks=2                        | all, -1, 0, 1
            producerConfig | compression.type=zip          | zstd
            producerConfig | linger.ms=5 # short           | a comment needs a line of its own
            topicConfig    | flush.ms=soon                 | 'soon' is not valid
            producerConfig | transactional.id=t            | outside a transaction
            commonConfig   | delivery.timeout.ms=100       | at least linger.ms + request.timeout.ms
            commonConfig   | max.request.size=150          | 100 bytes and its framing exceed max.request.size
            topicConfig    | max.message.bytes=150         | exceed max.message.bytes
            """)
    void aMistakeIsFatalAndNamesItsKey(String block, String line, String message) {
        assertThat(validate(block, line)).singleElement().satisfies(problem -> {
            assertThat(problem.key()).isEqualTo(block + "." + line.split("=")[0]);
            assertThat(problem.message()).contains(message);
            assertThat(problem.fatal()).isTrue();
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            producerConfig | fetch.max.bytes=1            | belongs in consumerConfig
            producerConfig | flush.ms=1                   | belongs in topicConfig
            topicConfig    | diskless.enable=true         | may refuse it
            topicConfig    | message.format.version=2.8   | may refuse it
            commonConfig   | sasl.mechanisms=PLAIN        | no effect
            commonConfig   | my.plugin.setting=1          | no effect
            consumerConfig | group.id=mine                | ignores
            producerConfig | acks=0                       | may be lost
            topicConfig    | min.insync.replicas=4        | above replicationFactor 3
            """)
    void whatMayBeMeantIsOnlyAWarning(String block, String line, String message) {
        assertThat(validate(block, line)).singleElement().satisfies(problem -> {
            assertThat(problem.message()).contains(message);
            assertThat(problem.fatal()).isFalse();
        });
    }

    @Test
    void classesFilesAndProvidedValuesAreLeftForTheWorkerToResolve() {
        assertThat(validate("commonConfig", """
                partitioner.class=not.on.this.Host
                interceptor.classes=not.on.this.Host
                ssl.truststore.location=/not/on/this/host
                config.providers=file
                config.providers.file.class=not.on.this.Host
                linger.ms=${file:/not/on/this/host:linger}
                max.poll.records=10
                """)).isEmpty();
    }

    @Test
    void aPasswordThatAStrayBackslashJoinedToAnotherValueIsNotShown() {
        assertThat(validate("commonConfig", "security.protocol=SSL \\\nssl.key.password=hunter2"))
                .singleElement()
                .satisfies(problem -> assertThat(problem.message()).doesNotContain("hunter2"));
    }

    @Test
    void aBrokenEscapeOrReplicationFactorIsAProblemAndNoException() {
        assertThat(validate("commonConfig", "ssl.truststore.location=C:\\users"))
                .extracting(Problem::key)
                .containsExactly("commonConfig");
        assertThat(KafkaValidation.validate(FILE.with("replicationFactor", 0), Demand.MINIMAL))
                .extracting(Problem::key)
                .containsExactly("replicationFactor");
    }

    @Property(tries = 200, seed = "1")
    void anyValueOfAnyProducerPropertyIsJudgedWithoutAnException(
            @ForAll @IntRange(max = 500) int index, @ForAll String value) {
        List<String> names = List.copyOf(new TreeSet<>(org.apache.kafka.clients.producer.ProducerConfig.configNames()));
        Settings file = FILE.withProperty("producerConfig", names.get(index % names.size()), value);
        assertThat(KafkaValidation.validate(file, Demand.MINIMAL))
                .allMatch(problem -> problem.key().startsWith("producerConfig."));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            acks=1                    | acks=all                  | ''                        | true
            fetch.min.bytes=1         | ''                        | fetch.min.bytes=2         | true
            interceptor.classes=a.B   | interceptor.classes=      | interceptor.classes=      | true
            interceptor.classes=a.B   | interceptor.classes=      | ''                        | false
            acks=all                  | acks=all                  | ''                        | false
            acks=1                    | linger.ms=1               | ''                        | false
            request.timeout.ms=1000   | request.timeout.ms=2000   | request.timeout.ms=2000   | false
            """)
    void aCommonPropertyThatEachOfItsReadersOverridesIsIgnored(
            String common, String producer, String consumer, boolean ignored) {
        Settings file = FILE.with("commonConfig", common)
                .with("producerConfig", producer)
                .with("consumerConfig", consumer);

        assertThat(KafkaValidation.validate(file, Demand.MINIMAL))
                .map(problem -> problem.ignored() ? problem.key() : problem.message())
                .isEqualTo(ignored ? List.of("commonConfig." + common.split("=")[0]) : List.of());
    }

    @Test
    void theShippedTransactionsAreReadCommittedWhateverAllClientsAreGiven() throws IOException {
        Settings file = Settings.read(
                        new File(System.getProperty("brokerlab.home"), "driver-kafka/kafka-transactions.yaml"))
                .withProperty("commonConfig", "isolation.level", "read_uncommitted");

        assertThat(new KafkaDriverFile(file).consumerProperties("g"))
                .containsEntry("isolation.level", "read_committed");
    }

    /** The framework refuses an ignored key that was typed on the command line. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            producerConfig | my.setting=1      | acks=all                                                       | true
            producerConfig | my.setting=1      | interceptor.classes=com.example.Audit                          | false
            commonConfig   | my.setting=1      | metric.reporters=org.apache.kafka.common.metrics.JmxReporter   | true
            commonConfig   | my.setting=1      | sasl.jaas.config=com.example.Login required;                   | false
            producerConfig | fetch.max.bytes=1 | partitioner.class=com.example.Spread                           | true
            consumerConfig | group.id=mine     | fetch.min.bytes=1                                              | true
            topicConfig    | vendor.setting=1  | flush.ms=1                                                     | false
            """)
    void aPropertyThatNothingCouldReadIsIgnored(String block, String line, String beside, boolean ignored) {
        assertThat(validate(block, line + "\n" + beside))
                .map(problem -> problem.ignored())
                .containsExactly(ignored);
    }
}
