package io.openmessaging.benchmark.driver.tiered.kafka;

import static io.openmessaging.benchmark.spi.Check.Verdict.FAIL;
import static io.openmessaging.benchmark.spi.Check.Verdict.PASS;
import static io.openmessaging.benchmark.spi.Check.Verdict.UNKNOWN;
import static io.openmessaging.benchmark.spi.Check.Verdict.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TieredChecksTest {
    private final BrokerTotals brokers = new BrokerTotals();

    /** The backlog is 1,000 of the 2,000 messages read, which are of 1,000 bytes. An empty cell is unknown. */
    @ParameterizedTest
    @CsvSource({
        "0, 1000000, true, 2000000, PASS",
        "0,        , true, 2000000, PASS",
        "1, 1000000, true, 2000000, FAIL",
        "0,       0, true, 2000000, FAIL",
        "0,  600000, true, 2000000, WARN",
        "0,  100000, true,  200000, PASS",
        "0,       0, false, 2000000, PASS",
        " , 1000000, true, 2000000, PASS",
        " ,       0, true, 2000000, FAIL",
        " ,       0, false, 2000000, UNKNOWN",
        " ,        , true, 2000000, UNKNOWN"
    })
    void remoteReadsNeedsOffsetsOrBytesAndNeitherAgainstIt(
            Long local, Long remote, boolean complete, double sent, Check.Verdict verdict) {
        Check check = RemoteReadsCheck.of(
                new Offload.Coldness(1000, local == null ? OptionalLong.empty() : OptionalLong.of(local)),
                Optional.ofNullable(remote).map(bytes -> new BrokerTotals.RemoteBytes(bytes, complete)),
                1000,
                Map.of("consume.messages", 2000.0, "consume.bytes", 2e6, "broker.out.bytes", sent));

        assertThat(check.verdict()).as(check.detail()).isEqualTo(verdict);
    }

    @Test
    void aColdBacklogThatNobodyReadProvesNothing() {
        assertThat(RemoteReadsCheck.of(new Offload.Coldness(9, OptionalLong.of(0)), Optional.empty(), 9, Map.of())
                        .verdict())
                .isEqualTo(UNKNOWN);
    }

    @Test
    void uploadsMustHaveHappened() {
        assertThat(UploadsCheck.of(-1, brokers).verdict()).isEqualTo(UNKNOWN);
        assertThat(UploadsCheck.of(0, brokers).verdict()).isEqualTo(WARN);
        assertThat(UploadsCheck.of(5, brokers).verdict()).isEqualTo(PASS);
        brokers.add(RemoteMetrics.UPLOAD_ERRORS, 3);
        assertThat(UploadsCheck.of(0, brokers).verdict()).isEqualTo(FAIL);
        assertThat(UploadsCheck.of(5, brokers).verdict()).isEqualTo(WARN);
    }

    @Test
    void retentionPassesOnlyWhenAListingShowsTheObjectsGone() {
        assertThat(RetentionCheck.judge(9, 0, true, brokers).verdict()).isEqualTo(PASS);
        assertThat(RetentionCheck.judge(9, 1, true, brokers).verdict()).isEqualTo(FAIL);
        assertThat(RetentionCheck.judge(9, 0, false, brokers).verdict()).isEqualTo(UNKNOWN);
    }

    @Test
    void aStallWithoutJmxNamesBothCauses() {
        assertThat(Causes.ofStalledRead(brokers, BrokerTimers.STOCK).orElseThrow())
                .contains("remote reads fail", "remote.fetch.max.wait.ms of 500", "jmx");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "topicConfig: cleanup.policy=compact | topicConfig.cleanup.policy",
                "embedded: {realStore: true} | embedded.realStore",
                "tiering: {minWait: 3d} | tiering.minWait",
                "store: {region: eu-west-1} | store.bucket"
            })
    void aFileThatCannotWorkIsRefused(String yaml, String key) {
        assertThat(new TieredKafkaDriver().validate(Settings.parse(yaml), Demand.MINIMAL))
                .filteredOn(Problem::fatal)
                .extracting(Problem::key)
                .containsExactly(key);
    }

    @Test
    void confluentGetsItsOwnTopicSettingAndAFixedWait() {
        TieredFile file = new TieredFile(Settings.parse("tiering: {dialect: confluent}"));

        assertThat(file.topicConfig()).containsExactly(entry("confluent.tier.enable", "true"));
        assertThat(file.minWait()).isPositive();
    }
}
