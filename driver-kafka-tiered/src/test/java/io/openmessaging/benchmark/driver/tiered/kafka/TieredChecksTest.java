package io.openmessaging.benchmark.driver.tiered.kafka;

import static io.openmessaging.benchmark.spi.Check.Verdict.FAIL;
import static io.openmessaging.benchmark.spi.Check.Verdict.PASS;
import static io.openmessaging.benchmark.spi.Check.Verdict.UNKNOWN;
import static io.openmessaging.benchmark.spi.Check.Verdict.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.openmessaging.benchmark.driver.kafka.jmx.BrokerTotals;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Evidence;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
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
        Check check = judge(
                new RemoteReadsCheck(
                        1000, local, remote == null ? null : new BrokerTotals.Increase(remote, complete), 1000),
                Map.of("consume.messages", 2000.0, "consume.bytes", 2e6, "broker.out.bytes", sent));

        assertThat(check.verdict()).as(check.detail()).isEqualTo(verdict);
    }

    @Test
    void aColdBacklogThatNobodyReadProvesNothing() {
        assertThat(judge(new RemoteReadsCheck(9, 0L, null, 9), Map.of()).verdict())
                .isEqualTo(UNKNOWN);
    }

    @Test
    void uploadsMustHaveHappened() {
        assertThat(uploads(-1).verdict()).isEqualTo(UNKNOWN);
        assertThat(uploads(0).verdict()).isEqualTo(WARN);
        assertThat(uploads(5).verdict()).isEqualTo(PASS);
        brokers.add(RemoteMetrics.UPLOAD_ERRORS, 3);
        assertThat(uploads(0).verdict()).isEqualTo(FAIL);
        assertThat(uploads(5).verdict()).isEqualTo(WARN);
    }

    @Test
    void retentionPassesOnlyWhenAListingShowsTheObjectsGone() {
        assertThat(Retention.judge(9, 0, true, brokers).verdict()).isEqualTo(PASS);
        assertThat(Retention.judge(9, 1, true, brokers).verdict()).isEqualTo(FAIL);
        assertThat(Retention.judge(9, 0, false, brokers).verdict()).isEqualTo(UNKNOWN);
    }

    @Test
    void aStallWithoutJmxNamesBothCauses() {
        assertThat(Offload.stallCause(brokers, BrokerTimers.STOCK).orElseThrow())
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

    /** 132 MB were offloaded, and producers that ran behind wrote 342 MB more, which was read from disk. */
    @ParameterizedTest
    @CsvSource({"132000000, PASS", "40000000, FAIL"})
    void remoteReadsCoversTheColdDataAlone(long remote, Check.Verdict verdict) {
        Check check = judge(
                new RemoteReadsCheck(132, 0L, new BrokerTotals.Increase(remote, true), 474),
                Map.of("consume.messages", 474.0, "consume.bytes", 474e6, "drain.bytes", 132e6));

        assertThat(check.verdict()).as(check.detail()).isEqualTo(verdict);
    }

    /** Producers write 4.2 MiB/s to three partitions. The store takes nothing between the two times of its outage. */
    @ParameterizedTest
    @CsvSource({
        "too slow,                          2, 1.6,  0.5,  12,  0,   0,   0, WARN",
        "too slow with large segments,    100, 1.6,  0.5, 600,  0,   0,   0, WARN",
        "a little too slow for long,        2, 3.9,  0.5, 300,  0,   0,   0, WARN",
        "keeping up,                        2,  50,  0.5,  12,  0,   0,   0, PASS",
        "most is in active segments,      100,  50,  0.5, 140,  0,   0,   0, PASS",
        "Kafka's own timer,                 2,  50,   30, 119,  0,   0,   0, PASS",
        "caught up after an outage,         2,  50,  0.5,  60, 10,  30,   0, PASS",
        "catching up after a planned one,   2,   5,  0.5,  40, 10,  30,  30, PASS",
        "too slow only in a planned fault,  2, 1.6,  0.5,  60,  0,   0,  60, PASS",
        "too slow after a planned fault,    2, 1.6,  0.5,  60, 10,  20,  20, WARN"
    })
    void uploadsMustKeepUp(
            String what,
            double segmentMiB,
            double storeMiBps,
            double timer,
            int seconds,
            int outageFrom,
            int outageUntil,
            double faultsEnd,
            Check.Verdict verdict) {
        UploadPace pace = new UploadPace();
        long segment = Math.round(segmentMiB * 1000);
        double sent = 0;
        long due = 0;
        for (int tenth = 1; tenth <= seconds * 10; tenth++) {
            long written = tenth * 140L;
            if (tenth % Math.round(timer * 10) == 0) {
                due = written / segment * segment;
            }
            if (tenth <= outageFrom * 10 || tenth > outageUntil * 10) {
                sent = Math.min((double) due, sent + storeMiBps * 100 / 3);
            }
            if (tenth % 10 == 0) {
                pace.note(tenth / 10.0, everywhere((long) sent / segment * segment), everywhere(written));
            }
        }
        Check check = judge(
                UploadsCheck.of((long) sent, brokers, pace, Duration.ofMillis(Math.round(timer * 1000))),
                Map.of("faults.endSeconds", faultsEnd));

        assertThat(check.verdict()).as(what + ": " + check.detail()).isEqualTo(verdict);
        assertThat(check.detail().contains("fall behind")).isEqualTo(verdict == WARN);
    }

    @Test
    void segmentsThatRollByTimeRaiseNoAlarmWhenTheRateRises() {
        UploadPace pace = new UploadPace();
        long[] written = new long[40];
        for (int second = 1; second < written.length; second++) {
            written[second] = written[second - 1] + (second < 32 ? 100 : 5000);
            pace.note(second, everywhere(written[(second - 1) / 10 * 10]), everywhere(written[second]));
        }
        assertThat(judge(UploadsCheck.of(1, brokers, pace, Duration.ofMillis(500)), Map.of())
                        .verdict())
                .isEqualTo(PASS);
    }

    private static Offsets everywhere(long offset) {
        return new Offsets(IntStream.range(0, 3)
                .boxed()
                .collect(Collectors.toMap(partition -> new TopicPartition("topic", partition), any -> offset)));
    }

    @Test
    void anotherTopicsUploadsAreNotTheRuns() {
        brokers.add(RemoteMetrics.UPLOADED_BYTES, 1_000_000);

        assertThat(uploads(0).verdict()).isEqualTo(WARN);
    }

    private Check uploads(long messages) {
        return judge(UploadsCheck.of(messages, brokers, new UploadPace(), Duration.ZERO), Map.of());
    }

    /** Through the form in which a result keeps it. */
    private static Check judge(Record seen, Map<String, Double> summary) {
        String kind = seen instanceof UploadsCheck ? UploadsCheck.NAME : RemoteReadsCheck.NAME;
        return new TieredKafkaDriver().judge(Evidence.of(kind, seen), summary).get(0);
    }
}
