package io.openmessaging.benchmark.driver.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.openmessaging.benchmark.driver.kafka.client.Transactions;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import java.time.Duration;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewerFeaturesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            requestsPerTransaction: -1                                             | requestsPerTransaction
            requestsPerTransaction: 5, transactionAbortRatio: 1                    | transactionAbortRatio
            requestsPerTransaction: 5, transactionLinger: 1m                       | transactionLinger
            requestsPerTransaction: 5, commonConfig: acks=1                        | commonConfig.acks
            requestsPerTransaction: 5, producerConfig: enable.idempotence=false    | producerConfig.enable.idempotence
            topicPrefix: a/b                                                       | topicPrefix
            groupType: share, consumerConfig: group.protocol=consumer              | consumerConfig.group.protocol
            groupType: share, consumerConfig: auto.offset.reset=none               | consumerConfig.auto.offset.reset
            consumerConfig: share.acknowledgement.mode=explicit                    | consumerConfig.share.acknowledgement.mode
            consumerConfig: group.remote.assignor=range                            | consumerConfig.group.remote.assignor
            commonConfig: session.timeout.ms=9000, consumerConfig: group.protocol=CONSUMER | commonConfig.session.timeout.ms
            """)
    void whatKafkaWouldRefuseIsAnErrorAtItsKey(String keys, String key) {
        assertThat(KafkaValidation.validate(Settings.parse("{" + keys + "}"), Demand.MINIMAL))
                .filteredOn(Problem::fatal)
                .extracting(Problem::key)
                .containsExactly(key);
    }

    @Test
    void eachProducerHasATransactionalIdOfItsOwnAndConsumersReadCommitted() {
        KafkaDriverFile file = new KafkaDriverFile(
                Settings.parse("{requestsPerTransaction: 1, producerConfig: transactional.id=team}"));

        assertThat(file.producerProperties().get("transactional.id"))
                .startsWith("team-")
                .isNotEqualTo(file.producerProperties().get("transactional.id"));
        assertThat(file.consumerProperties("group")).containsEntry("isolation.level", "read_committed");
    }

    @Property(tries = 100, seed = "1")
    void theShareOfAbortsIsTheRatioAndTheFirstTransactionCommits(
            @ForAll @DoubleRange(min = 0, max = 0.99) double ratio) {
        Transactions transactions = new Transactions(1, Duration.ZERO, ratio);

        assertThat(transactions.aborts(0)).isFalse();
        assertThat((double)
                        LongStream.range(0, 1000).filter(transactions::aborts).count())
                .isCloseTo(1000 * ratio, within(1.0));
    }
}
