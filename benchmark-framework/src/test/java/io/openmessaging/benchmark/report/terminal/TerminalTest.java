package io.openmessaging.benchmark.report.terminal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.study.Runs;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.support.ReflectionSupport;
import org.slf4j.LoggerFactory;

class TerminalTest {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final PrintStream out = new PrintStream(printed, true, StandardCharsets.UTF_8);

    private String text() {
        return printed.toString(StandardCharsets.UTF_8);
    }

    private String summary(RunResult... runs) {
        new Terminal(out, false).summarise(Findings.of(List.of(runs)));
        return text();
    }

    @Test
    void fewRunsStandSideBySideWithTheirChecks() {
        assertThat(summary(
                        Runs.of("sync")
                                .embedded()
                                .figure("publish.rate", 999.96)
                                .figure("publish.p99Ms", 12.345)
                                .figure("publish.count", 999)
                                .check(Check.pass("rate", "fine"))
                                .check(Check.pass("errors", "none"))
                                .run(1),
                        Runs.of("fast\033")
                                .closedLoop()
                                .figure("publish.rate", 123456)
                                .ended(Status.FAILED, "the broker died")
                                .check(Check.warn("generator", "CPU at 99%"))
                                .run(1)))
                .contains("""
                        Target rate         1,000   closed loop
                        Publish msg/s       1,000       123,456
                        Publish p99 ms       12.3*            -
                        """)
                .contains(
                        "Too few samples",
                        "shared one machine",
                        "failed: the broker died",
                        "pass     rate, errors",
                        "warn     generator: CPU at 99%")
                .doesNotContain("\033");
    }

    @Test
    void manyRunsStandOneToARow() {
        RunResult[] runs =
                Runs.of("Kafka").repeats("publish.rate", 1, 2, 3, 4, 5000).toArray(RunResult[]::new);
        assertThat(summary(runs)).containsPattern("Kafka #5 +1,000 +5,000\n");
    }

    @Test
    void aBacklogRunShowsEachPhase() {
        RunResult run = Runs.of("Kafka")
                .figure("consume.MiBps", 5)
                .figure("drain.MiBps", 70)
                .phases(
                        Phase.of(PhaseKind.BUILD, 0, 40, 1.0, Map.of()),
                        Phase.of(PhaseKind.DRAIN, 40, 28, 1.0, Map.of("consume.MiBps", 72.0)))
                .run(1);
        assertThat(summary(run))
                .containsPattern("Drain MiB/s +70.0")
                .containsPattern("Phase drain, seconds +28.0\n +Consume MiB/s +72.0");
    }

    @Test
    void otherKindsOfRunShowTheirOwnFigures() {
        RunResult run = Runs.of("s3")
                .figure("fetch.p50Ms", 0.1234)
                .figure("upload.p50Ms", 9)
                .figure("upload.bytes", 1)
                .figure("upload.MiBps", 80)
                .run(1);
        assertThat(summary(run))
                .containsPattern("Fetch p50 ms +0.123")
                .containsPattern("Upload MiB/s +80.0")
                .doesNotContain("Publish");
    }

    @Test
    void missingMessagesLeadAndAPercentileThatTheyReachIsALowerBound() {
        RunResult run = Runs.of("lossy")
                .figure("endToEnd.p50Ms.atLeast", 900)
                .figure("endToEnd.p99Ms.atLeast", 2000)
                .figure("endToEndByTimestamp.p99Ms", 3)
                .run(1);
        ObjectMapper json = new ObjectMapper();
        ObjectNode totals = json.valueToTree(Totals.NONE);
        totals.put("acknowledged", 6000).put("failed", 4000).put("unsent", 30).put("lost", 2);

        assertThat(summary(withTotals(run, json.convertValue(totals, Totals.class))))
                .startsWith("\nlossy: 4,000 failed, 30 never sent, 2 lost; 6,000 acknowledged\n")
                .containsPattern("End-to-end p99 ms +>2,000")
                .contains("> A lower bound")
                .doesNotContain("by timestamp");
    }

    private static RunResult withTotals(RunResult run, Totals totals) {
        RecordComponent[] parts = RunResult.class.getRecordComponents();
        Object[] values = Arrays.stream(parts)
                .map(part -> part.getType() == Totals.class
                        ? totals
                        : ReflectionSupport.invokeMethod(part.getAccessor(), run))
                .toArray();
        return assertDoesNotThrow(() -> RunResult.class
                .getConstructor(
                        Arrays.stream(parts).map(RecordComponent::getType).toArray(Class<?>[]::new))
                .newInstance(values));
    }

    @Test
    void repeatsShareTheirChecks() {
        RunResult[] runs = IntStream.range(0, 10)
                .mapToObj(i -> Runs.of(i % 2 == 0 ? "sync" : "fast")
                        .figure("publish.rate", 1000)
                        .check(Check.pass("rate", "fine"))
                        .check(i < 7 ? Check.warn("generator", "CPU at 9" + i + "%") : Check.pass("generator", "idle"))
                        .run(i / 2 + 1))
                .toArray(RunResult[]::new);

        assertThat(summary(runs)).endsWith("""
                Checks of 10 runs:
                  pass     rate
                  warn     generator: CPU at 90% [sync #1, and 6 more]
                """);
        assertThat(text().lines()).hasSizeLessThan(22);
    }

    @Test
    void repeatedRunsKeepOmbsLinesToTheLogButNotItsErrors() {
        Logging.start(out, false);
        Logging.keepOmbLinesOffScreen();
        LoggerFactory.getLogger(Logging.GENERATOR).info("a line");
        LoggerFactory.getLogger(Logging.BENCHMARK).error("a failure");
        Logging.start(out, false);

        assertThat(text()).contains("a failure").doesNotContain("a line");
    }
}
