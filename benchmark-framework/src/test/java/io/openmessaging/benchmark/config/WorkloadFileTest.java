package io.openmessaging.benchmark.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.value.Rate;
import io.openmessaging.benchmark.config.value.Warmup;
import io.openmessaging.benchmark.config.workload.WorkloadFile;
import io.openmessaging.benchmark.spi.Demand;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkloadFileTest {
    private static final String OMB =
            "subscriptionsPerTopic: 1;messageSize: 100;producerRate: 5000;testDurationMinutes: 5";

    @TempDir
    Path folder;

    private final Problems problems = new Problems();

    /** Semicolons in the text stand for line ends. */
    private Workload resolve(String text, String... overrides) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("loads")).resolve("w.yaml"), text.replace(';', '\n'));
        Optional<Workload> workload = WorkloadFile.read(InputFile.locate("loads/w.yaml", folder))
                .resolve(
                        Arrays.stream(overrides)
                                .map(set -> Assignment.parse("--set", set))
                                .toList(),
                        problems);
        problems.throwErrors();
        return workload.orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        groups:;  a:;    processingTime: 5           | 6.*groups.a.processingTime: '5' is not a time
        groups: {a: {processingTime: 8ms-2ms}}       | 4.*shorter time first
        groups: {a: {consumer: 2}}                   | 4.*did you mean consumers
        groups: {a: {consumers: 0}}                  | 4.*out of range
        groups: {a: 4}                               | 4.*groups.a: expected indented keys
        groups: [a, b]                               | 4.*expected names
        groups: {a@b: {}}                            | 4.*cannot name a group
        groups: {a: {}};subscriptionsPerTopic: 1     | 5.*keep one
        arrivals: poison                             | 4.*did you mean poisson
        bursts: {every: 1m}                          | 4.*needs every, for and times
        bursts: {every: 500ms, for: 1ms, times: 2}   | 4.*whole seconds
        bursts:;  every: 5s;  for: 5s;  times: 2     | 6.*shorter than every
        bursts: {every: 5s, for: 1s, times: 2};messageCount: 9 | 4.*goes with no backlog
        """)
    void badGroupsAndArrivalsAreRefusedAtTheirLines(String keys, String error) {
        assertThatThrownBy(() -> resolve("messageSize: 100;producerRate: 50;testDuration: 1m;" + keys))
                .hasMessageFindingMatch("w.yaml:" + error);
    }

    @Test
    void aDrainRateOfMinusOneIsNoneAsInRedpandasFork() throws IOException {
        String backlog = OMB + ";consumerBacklogSizeGB: 1";

        assertThat(resolve(backlog + ";drainProducerRate: -1").keys())
                .isEqualTo(resolve(backlog).keys());
        assertThatThrownBy(() -> resolve(backlog + ";drainProducerRate: -2")).hasMessageContaining("too low");
    }

    @Test
    void driversCanTellTheMinimalWorkloadByItsDemand() {
        assertThat(WorkloadFile.minimal()
                        .resolve(List.of(), problems)
                        .orElseThrow()
                        .demand())
                .isEqualTo(Demand.MINIMAL);
    }

    @Test
    void anOperationBringsItsOwnKeysAndADurationReplacesItsIterations() throws IOException {
        Workload workload = resolve("operation: Call;iterations: 60", "testDuration=20s");

        assertThat(workload.keys().asMap())
                .contains(entry("operation", "call"), entry("callTime", "100ms"), entry("testDuration", "20s"))
                .doesNotContainKey("iterations");
        assertThat(workload.demand().operation()).contains("call");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "operation: cal;iterations: 1 | did you mean call?",
                "operaton: call;iterations: 1 | did you mean operation?",
                "operation: call | either iterations or testDuration",
                "operation: call;iterations: 1;testDuration: 1s | either iterations or testDuration",
                "operation: call;iterations: 0 | iterations: 0 is out of range",
                "operation: call;testDuration: 0 | nothing would be measured",
                "operation: call;iterations: 1;rate: 0 | closed loop",
                "operation: call;iterations: 1;concurency: 2 | did you mean concurrency?",
                "operation: call;iterations: 1;callTime: 0 | callTime: too short"
            })
    void aBadOperationsWorkloadIsRefusedWithItsFix(String text, String message) {
        assertThatThrownBy(() -> resolve(text)).hasMessageContainingAll("w.yaml", message);
    }

    @Test
    void ombKeysStayVisibleBesideTheCanonicalOnes() throws IOException {
        assertThat(resolve(OMB + ";consumerBacklogSizeGB: 0.5").keys().asMap())
                .contains(
                        entry("name", "w"),
                        entry("producerRate", 5000),
                        entry("testDurationMinutes", 5),
                        entry("testDuration", "5m"),
                        entry("warmupDuration", "auto"),
                        entry("consumerBacklogSizeGB", 0.5),
                        entry("consumerBacklogSize", 1 << 29),
                        entry("randomBytesRatio", 0.5));
        assertThat(problems.warnings()).isEmpty();
    }

    @Test
    void anOverrideDropsTheKeyThatItMakesUntrue() throws IOException {
        assertThat(resolve(OMB + ";warmupDuration: 5s", "testDuration=20s", "warmupDurationMinutes=2")
                        .keys()
                        .asMap())
                .contains(entry("testDuration", "20s"), entry("warmupDuration", "2m"))
                .doesNotContainKey("testDurationMinutes");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1000000",
                "1_000_000",
                "1e6",
                "1000k",
                "1M",
                "'1000000'",
                "1000000.0",
                "100MB/s",
                "1000000 # a million"
            })
    void aNumberMayBeWrittenInManyWays(String rate) throws IOException {
        assertThat(resolve(OMB.replace("5000", rate)).keys().asMap()).containsEntry("producerRate", 1_000_000);
    }

    @Test
    void anotherLetterCaseIsReadWithAWarningUnderAnyLocale() throws IOException {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr"));
        try {
            assertThat(resolve(OMB.replace("producerRate", "producerrate")
                                    + ";TOPICS: 2;keyDistributor: key_round_robin;name: 1.10;colour: red")
                            .keys()
                            .asMap())
                    .contains(
                            entry("producerRate", 5000),
                            entry("topics", 2),
                            entry("keyDistributor", "KEY_ROUND_ROBIN"),
                            entry("name", "1.10"));
        } finally {
            Locale.setDefault(before);
        }
        assertThat(problems.warnings())
                .contains(
                        "loads/w.yaml:3: producerrate is read as producerRate",
                        "loads/w.yaml:8: colour is not a known key, and is ignored");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            testDurationMinute: 1                  | :5: testDurationMinute is not a known key; did you mean testDurationMinutes?
            producerRat: 5                         | did you mean producerRate?
            PRODUCERRATE: 5                        | :5: PRODUCERRATE is a duplicate
            keyDistributor: ROUND_ROBIN            | did you mean KEY_ROUND_ROBIN?
            topics: 1,000                          | :5: topics: '1,000' is ambiguous
            topics: 1.000                          | ambiguous
            topics: 0                              | :5: topics: 0 is out of range
            topics: 2.5                            | whole number
            topics: [1, 2]                         | not a list
            topics: 5000;partitionsPerTopic: 5000  | more than 10000000
            messageCount: 1e17                     | 2^60 bytes
            warmupDurationMinutes: 5m              | bare number
            warmupDuration: 20                     | with its unit
            warmupDuration: 120ms                  | multiple of 50ms
            warmupDuration: -1s                    | out of range
            sampleInterval: 0                      | cannot be 0
            testDuration: 20s                      | disagree
            producersPerTopic: 0                   | add prefill
            prefill: 1MiB;consumerPerSubscription: 0 | needs consumers
            prefill: 1MiB;consumerBacklogSizeGB: 1 | keep one
            messageCount: 5;consumerBacklogSize: 1MB | messageCount cannot end
            payloadFile: nope.data                 | :5: payloadFile: nope.data was not found
            existingTopics: [a, b];topics: 3       | 2 are named
            existingTopics: a;newTopics: b         | keep one
            produceTopics: [a, b];consumeTopics: c | equally long
            latencyLimit: endToEnd.p99 < 5         | did you mean endToEnd.p99Ms
            latencyLimit: endToEnd.p99Ms < 5;stampMessages: false | or limit endToEndByTimestamp.p99Ms
            latencyLimit: endToEnd.p99Ms < 5;messageSizeDistribution: {8: 1, 64: 1} | make them 24 bytes or more
            rateSchedule: [{at: 2s, rate: 1}, {at: 1s, rate: 2}] | entry 2 is not later
            warmupProducerRate: 0                  | more than 0
            messageSizeDistribution: {9-3: 1}      | not a size or a range
            driverClass: x                         | this is a driver file
            """)
    void aMistakeIsRefusedWithItsPlaceAndFix(String lines, String message) {
        assertThatThrownBy(() -> resolve(OMB + ";" + lines))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"messageCount=5", "consumerBacklogSizeGB=1", "prefill=1MB"})
    void aSearchGoesWithNoOtherShape(String shape) {
        assertThatThrownBy(() -> resolve(OMB, shape, "producerRate=0"))
                .hasMessageStartingWith("--set producerRate: producerRate 0 searches");
    }

    @Test
    void whatIsMissingIsNamedAllAtOnce() {
        assertThatThrownBy(() -> resolve("topics: 1"))
                .hasMessageContainingAll("messageSize is missing", "producerRate is missing", "write testDuration");
    }

    @ParameterizedTest
    @ValueSource(strings = {"messageCount: 1k", "producersPerTopic: 0;prefill: 1MiB;producerRate: 0"})
    void aRunThatEndsByItselfNeedsNoRateOrDurationAndWarmsUp(String shape) throws IOException {
        MessagingWorkload workload = MessagingWorkload.of(
                resolve("subscriptionsPerTopic: 1;messageSize: 100;" + shape).keys());

        assertThat(List.of(workload.rate(), workload.warmup(), workload.duration()))
                .containsExactly(Rate.FLAT_OUT, new Warmup(true, Duration.ZERO), Duration.ZERO);
    }

    @Test
    void aNamedTopicGetsJustTheCountThatWasAskedFor() throws IOException {
        assertThat(Warmup.of(resolve("subscriptionsPerTopic: 0;messageSize: 100;messageCount: 1k;newTopics: [corpus]")
                                .keys())
                        .isNone())
                .isTrue();
    }

    @Test
    void absentKeysKeepOmbsMeaningAndSaySo() throws IOException {
        MessagingWorkload workload =
                MessagingWorkload.of(resolve(OMB + ";useRandomizedPayloads: true", "subscriptionsPerTopic=")
                        .keys());

        assertThat(workload.subscriptionsPerTopic()).isZero();
        assertThat(workload.randomBytesRatio()).isZero();
        assertThat(problems.warnings()).hasSize(2).allMatch(warning -> warning.contains("as in OMB"));
    }

    @Test
    void theDefaultPoolShrinksForLargeMessages() throws IOException {
        assertThat(resolve(OMB, "messageSize=8MiB").keys().asMap()).containsEntry("randomizedPayloadPoolSize", 8);
    }

    @Test
    void aPayloadIsFoundInTheCurrentFolderThenBesideTheWorkloadThenInTheInstallation() throws IOException {
        String name = "payload/payload-100b.data";
        assertThat(resolve(OMB, "payloadFile=" + name).payloads().get(0)).hasSize(100);
        for (String place : List.of("loads/", "")) {
            byte[] content = Arrays.copyOf(place.getBytes(StandardCharsets.UTF_8), 100);
            Files.createDirectories(folder.resolve(place + "payload"));
            Files.write(folder.resolve(place + name), content);
            assertThat(resolve(OMB, "payloadFile=" + name).payloads()).containsExactly(content);
        }
        assertThatThrownBy(() -> resolve(OMB, "payloadFile=" + name, "messageSize=200"))
                .hasMessageContaining("has 100 bytes");
    }

    @Test
    void aFolderGivesItsFilesAndASplitFileItsPieces() throws IOException {
        Path payloads = Files.createDirectory(folder.resolve("payloads"));
        Files.writeString(payloads.resolve("b"), "0123456789");
        Files.writeString(payloads.resolve("a"), "xy");
        Files.writeString(payloads.resolve(".hidden"), "z");

        Workload whole = resolve(OMB, "payloadFile=payloads", "messageSize=", "producerRate=600B/s");
        assertThat(whole.payloads()).extracting(payload -> payload.length).containsExactly(2, 10);
        assertThat(whole.keys().asMap()).contains(entry("messageSize", 6), entry("producerRate", 100));
        assertThat(resolve(OMB, "payloadFile=payloads/b", "messageSize=4", "splitPayloadFile=true")
                        .payloads())
                .extracting(piece -> new String(piece, StandardCharsets.US_ASCII))
                .containsExactly("0123", "4567");
    }
}
