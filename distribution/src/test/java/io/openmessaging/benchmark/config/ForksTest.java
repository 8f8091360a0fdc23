package io.openmessaging.benchmark.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.openmessaging.benchmark.config.fork.Forks;
import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Place;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.input.YamlFile;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForksTest {
    private static final String REDPANDA = "driverClass: io.openmessaging.benchmark.driver.redpanda.";
    private static final String KAFKA = "driverClass: io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver";

    private final Problems problems = new Problems();

    private static Node.Mapping yaml(String entries) {
        return YamlFile.parse("{" + entries + "}", "f.yaml");
    }

    private Node.Mapping driver(String entries) {
        return Forks.driver(yaml(entries), problems);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sampleRateMillis: 1_000                           | sampleInterval: 1000ms
            topics: 0, existingTopicList: [a, b]              | topics: 0, existingTopics: [a, b]
            topics: 2, existingTopicList: []                  | topics: 2
            topicNames: a;b                                   | existingTopics: "a,b"
            consumerOnly: yes, consumerBacklogSizeGB: 1       | drainProducerRate: 0, consumerBacklogSizeGB: 1
            consumerOnly: true, consumerBacklogSizeGB: 0      | consumerBacklogSizeGB: 0
            warmupProducerRate: -1, backlogProducerRate: 9    | buildProducerRate: 9
            partitionsPerTopic: 1, partitionsPerTopicList: [4, 4] | partitionsPerTopic: 4
            producerRate: 0, producerStartRate: 50            | producerRate: 0, searchStartRate: 50
            producerRate: 9, producerRateList: [[0, 5], [2, 7]] | producerRate: 5, rateSchedule: [{at: 0ms, rate: 5, ramp: true}, {at: 120000ms, rate: 7, ramp: true}]
            producerInitialRate: 3, producerRateTimeline: [{timeSeconds: 1, rate: 7}] | producerRate: 3, rateSchedule: [{at: 1000ms, rate: 7, ramp: true}]
            producerRate: 25, producerStartRate: 10, producerIncrementRate: 10 | producerRate: 10, rateSchedule: [{at: 60000ms, rate: 20, ramp: false}, {at: 120000ms, rate: 25, ramp: false}]
            topics: 1, producerPauseBeforeDrain: 0, acceptableBacklog: 5 | topics: 1
            """)
    void aForksWorkloadKeysBecomeOurs(String theirs, String ours) {
        assertThat(Forks.workload(yaml(theirs), problems).plain())
                .isEqualTo(yaml(ours).plain());
        assertThat(problems.errorCount()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            partitionsPerTopicList: [1, 4]          | all topics of a run are alike
            producerRateList: [[4, 30, 100]]        | time of day
            messageRateReceivedForSubscription: 50  | cannot filter
            sampleRateMillis: 5, sampleInterval: 1s | keep one
            consumerOnly: perhaps                   | neither true nor false
            """)
    void whatWouldChangeTheLoadIsRefused(String theirs, String cause) {
        Forks.workload(yaml(theirs), problems);

        assertThatThrownBy(problems::throwErrors)
                .hasMessageStartingWith("f.yaml:1: ")
                .hasMessageContaining(cause);
    }

    @Test
    void aFlagWinsOverAForksKey() {
        Node.Mapping file = yaml("sampleRateMillis: 5").with("sampleInterval", Node.Scalar.of("2s", Place.of("--set")));

        assertThat(Forks.workload(file, problems).plain()).containsExactly(entry("sampleInterval", "2s"));
    }

    @Test
    void redpandasClassIsTheKafkaDriverWithItsCommitInterval() {
        assertThat(driver(REDPANDA + "RedpandaBenchmarkDriver, consumerConfig: a=1")
                        .plain())
                .containsAllEntriesOf(yaml(KAFKA).plain())
                .containsEntry("consumerConfig", "a=1\noffsetCommitLingerMs=5000\n");
    }

    @Test
    void driverKeysAreTranslatedForKafkaAlone() {
        assertThat(driver(KAFKA + ", useTransactions: true, batchSize: 12").plain())
                .isEqualTo(yaml(KAFKA + ", requestsPerTransaction: 12").plain());
        assertThat(driver("driverClass: x.Other, batchSize: 12").plain()).containsEntry("batchSize", 12);
        assertThat(problems.errorCount()).isZero();
    }

    @Test
    void aDriverWithoutTransactionsRefusesThem() {
        Forks.refuseUnsupported(yaml("requestsPerTransaction: 2"), new KeyTable(List.of()), problems);

        assertThatThrownBy(problems::throwErrors).hasMessageContaining("requestsPerTransaction is not supported");
    }
}
