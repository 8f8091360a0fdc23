package io.openmessaging.benchmark.driver.kafka.jmx;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.driver.kafka.cluster.BrokerAddress;
import io.openmessaging.benchmark.driver.kafka.cluster.ClusterView;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Evidence;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.PropertiesText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlushCheckTest {
    @Test
    void segmentsThatRollByTimeExplainTheirFlushes() {
        FlushCounts rolling = new FlushCounts(1, 374, 1000, 200, 960, 960, 6e7, 32, false, false);
        Function<String, Optional<Check.Verdict>> verdict = millis -> new FlushCheck(
                        FlushPolicy.of(Map.of()),
                        Map.of("segment.ms", millis),
                        null,
                        1,
                        1,
                        9,
                        3,
                        true,
                        List.of(rolling))
                .judge()
                .map(Check::verdict);

        assertThat(verdict.apply("4000")).contains(Check.Verdict.PASS);
        assertThat(verdict.apply("604800000")).contains(Check.Verdict.WARN);
    }

    private static final long NEVER = FlushPolicy.NEVER;

    /** One broker, 60 s, 120 records in the metadata log, and 60,000 messages in 6,000 appends. */
    @ParameterizedTest
    @CsvSource({
        "flush.messages=1,       6120, PASS",
        "flush.messages=1,       3000, FAIL",
        "flush.messages=1,        120, FAIL",
        "flush.messages=100,      720, PASS",
        "flush.messages=100,      120, FAIL",
        "flush.messages=1000000,  120, UNKNOWN",
        "flush.ms=100,            660, PASS",
        "flush.ms=100,            120, FAIL",
        "flush.ms=1000,           180, PASS",
        "flush.ms=1000,           120, FAIL",
        "flush.ms=60000,          120, UNKNOWN",
        "retention.ms=1,          122, PASS",
        "retention.ms=1,         6120, WARN"
    })
    void theMetadataLogsFlushesNeitherPassNorFailAPolicy(String setting, double flushes, Check.Verdict verdict) {
        assertThat(judge(file(setting), setting, 10, Set.of(1), counts(flushes)).verdict())
                .isEqualTo(verdict);
    }

    @Test
    void withoutJmxATimerThatNeverRunsStillFailsAndAnythingElseIsUnknown() {
        Check check = judge(file("flush.ms=100").without("jmx"), "flush.ms=100", NEVER, Set.of(1), List.of());

        assertThat(check.verdict()).isEqualTo(Check.Verdict.FAIL);
        assertThat(check.detail()).contains("log.flush.scheduler.interval.ms");
        Check unwatched =
                judge(file("flush.messages=1").without("jmx"), "flush.messages=1", NEVER, Set.of(1), List.of());
        assertThat(unwatched.verdict()).isEqualTo(Check.Verdict.UNKNOWN);
        assertThat(unwatched.detail()).contains("under jmx would settle it");
    }

    @Test
    void topicsThatLostTheSettingFailEvenIfEnoughWasFlushedBefore() {
        assertThat(judge(file("flush.messages=1"), "flush.messages=" + NEVER, NEVER, Set.of(1), counts(6_120))
                        .verdict())
                .isEqualTo(Check.Verdict.FAIL);
    }

    @Test
    void flushingThatTheFileDidNotAskForIsAWarning() {
        assertThat(judge(file(""), "flush.messages=1", NEVER, Set.of(1), List.of())
                        .verdict())
                .isEqualTo(Check.Verdict.WARN);
    }

    @Test
    void aClusterWithoutFlushMessagesIsNotJudgedByKafkasRules() {
        Map<String, String> redpanda = Map.of("flush.ms", "100", "flush.bytes", "262144", "write.caching", "false");
        Function<String, Optional<Check.Verdict>> verdict = asked -> new FlushCheck(
                        FlushPolicy.of(PropertiesText.parse(asked)), redpanda, null, 3, 1, 3, 3, false, List.of())
                .judge()
                .map(Check::verdict);

        assertThat(verdict.apply("")).isEmpty();
        assertThat(verdict.apply("flush.messages=1")).contains(Check.Verdict.UNKNOWN);
    }

    @Test
    void oneBrokerDoesNotVouchForThree() {
        assertThat(judge(file("flush.messages=1"), "", NEVER, Set.of(1, 2, 3), counts(6_120))
                        .verdict())
                .isEqualTo(Check.Verdict.UNKNOWN);
    }

    @Test
    void aFlushToMemoryIsAWarning() {
        Check check = judge(
                file("flush.messages=1"),
                "",
                NEVER,
                Set.of(1),
                List.of(new FlushCounts(1, 6_120, 1, 120, 6_000, 60_000, 6e7, 60, true, false)));

        assertThat(check.verdict()).isEqualTo(Check.Verdict.WARN);
        assertThat(check.detail()).contains("tmpfs");
    }

    private static Settings file(String topicConfig) {
        return Settings.EMPTY.with("topicConfig", topicConfig).with("jmx", "broker:9999");
    }

    private static List<FlushCounts> counts(double flushes) {
        return List.of(new FlushCounts(1, flushes, flushes, 120, 6_000, 60_000, 6e7, 60, false, false));
    }

    @Test
    void theBrokersCountsSayNothingWhereAStreamFlushesByItsOwnRule() {
        Evidence seen = Evidence.of(FlushCheck.NAME, FlushPolicy.of(Map.of()));
        Settings file = Settings.parse("topicConfig: flush.messages=1");
        KafkaBenchmarkDriver driver = new KafkaBenchmarkDriver();

        assertThat(driver.covers(seen, file, Settings.parse("topicConfig: flush.ms=200")))
                .isFalse();
        assertThat(driver.covers(seen, file, file.with("producerConfig", "acks=1")))
                .isTrue();
    }

    private static Check judge(
            Settings file, String effective, long flusherMillis, Set<Integer> brokers, List<FlushCounts> counts) {
        ClusterView cluster = new ClusterView(
                Optional.empty(),
                brokers.stream().collect(Collectors.toMap(id -> id, id -> new BrokerAddress("broker", id))),
                List.of("t"),
                3,
                1,
                PropertiesText.parse(effective.isEmpty() ? "" : "flush.messages=" + NEVER + "\n" + effective),
                Map.of(1, Map.of(FlushPolicy.SCHEDULER, String.valueOf(flusherMillis))));
        FlushCheck seen = FlushCheck.of(new KafkaDriverFile(file), cluster, cluster.topicConfig(), counts);
        return new KafkaBenchmarkDriver()
                .judge(Evidence.of(FlushCheck.NAME, seen), Map.of())
                .get(0);
    }
}
