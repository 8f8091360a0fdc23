package io.openmessaging.benchmark.run.recording;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.probe.Compilers;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WarmUpTest {
    private static final long MS = 1_000_000;
    private static final String AUTO = "warmupDuration: auto";

    private Lab lab;

    @BeforeEach
    void open(@TempDir Path folder) {
        lab = new Lab(folder);
        lab.probes = false;
    }

    @AfterEach
    void close() {
        lab.close();
    }

    /** From 42 ms down to 2 ms over the first 20 s, at 100 messages a second. */
    private void startsCold() {
        lab.system.latencyNanos = number -> 2 * MS + Math.max(0, 2000 - number) * MS / 50;
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 700})
    void aSystemThatIsWarmAlreadyCostsSecondsAtAnyLatency(long millis) throws InterruptedException {
        lab.system.latencyNanos = number -> millis * MS;
        RunResult result = lab.run(AUTO, "producerRate: 100");
        assertThat(result.phases()).extracting(Phase::name).containsExactly("warm-up", "measure");
        assertThat(Lab.phase(result, "warm-up").seconds()).isBetween(3.0, 7.0);
        assertThat(result.figure("publish.rate").orElseThrow()).isBetween(99.5, 100.5);
        assertThat(result.totals().unsent()).isZero();
    }

    @Test
    void waitsUntilTheLatencyHasStoppedFalling() throws InterruptedException {
        startsCold();
        RunResult result = lab.run(AUTO, "producerRate: 100");
        assertThat(Lab.phase(result, "warm-up").seconds()).isBetween(20.0, 28.0);
        assertThat(result.figure("endToEnd.maxMs").orElseThrow()).isLessThan(2.1);
        assertThat(Lab.check(result, "warm").verdict()).isEqualTo(Check.Verdict.PASS);
        assertThat(Lab.check(result, "warm").detail()).matches("warm after 2\\d s of warm-up");
    }

    @Test
    void aStatedTimeIsKeptAndTheRunIsCalledCold() throws InterruptedException {
        startsCold();
        RunResult result = lab.run("warmupDuration: 10s", "producerRate: 100");
        assertThat(Lab.phase(result, "measure").startSeconds()).isEqualTo(10);
        assertThat(Lab.check(result, "warm").verdict()).isEqualTo(Check.Verdict.WARN);
        assertThat(Lab.check(result, "warm").detail()).contains("after 10 s", "--warmup auto");
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "6s"})
    void aQueueFromTheWarmUpHasGoneBeforeAnythingIsMeasured(String warmup) throws InterruptedException {
        lab.system.capacity = second -> second < 5 ? 50 : 115;
        RunResult result = lab.run("warmupDuration: " + warmup, "producerRate: 100");
        assertThat(result.figure("endToEnd.p99Ms").orElseThrow()).isLessThan(50);
        assertThat(result.figure("publish.rate").orElseThrow()).isBetween(99.0, 101.0);
    }

    @Test
    void aSaturatedSystemIsMeasuredSoonAndFromAnEmptyQueue() throws InterruptedException {
        lab.system.capacity = second -> 80;
        RunResult result = lab.run(AUTO, "producerRate: 100");
        assertThat(Lab.phase(result, "measure").startSeconds()).isLessThan(30);
        assertThat(result.figure("publish.maxMs").orElseThrow()).isBetween(2400.0, 2600.0);
        assertThat(Lab.check(result, "rate").verdict()).isEqualTo(Check.Verdict.WARN);
    }

    @Test
    void givesUpAtItsLimitAndSaysSo() throws InterruptedException {
        // Each second is a little faster than the last, for longer than the limit.
        lab.system.latencyNanos = number -> (long) (90 * MS * Math.pow(0.965, number / 10.0));
        RunResult result = lab.run(AUTO, "producerRate: 10", "testDuration: 1s");
        assertThat(Lab.phase(result, "warm-up").seconds()).isBetween(180.0, 182.0);
        assertThat(Lab.check(result, "warm").verdict()).isEqualTo(Check.Verdict.WARN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"generator.compilerPercent", "process.compilerPercent@embedded/broker-2"})
    void waitsForTheCompilersOfEveryJvmOfOurs(String gauge) {
        WarmUpTrend trend = new WarmUpTrend(100, 0, Duration.ofSeconds(1));
        for (int second = 0; second < 30; second++) {
            trend.add(second(gauge, second % 3 == 0 ? 0 : 60));
            assertThat(trend.isSteady()).isFalse();
        }
        for (int second = 0; second < 8; second++) {
            trend.add(second(gauge, 1));
        }
        assertThat(trend.isSteady()).isTrue();
    }

    @Test
    void aCountAndAPrefillAreMeasuredAloneAfterTheWarmUp() throws InterruptedException {
        lab.system.capacity = second -> 1000;
        lab.system.blocksSender = true;
        RunResult counted = lab.run(AUTO, "producerRate: max", "messageCount: 500", "testDuration: 0s");
        assertThat(Lab.phase(counted, "warm-up").seconds()).isGreaterThan(3);
        assertThat(counted.figure(Names.ACKNOWLEDGED)).contains(500.0);
        RunResult read =
                lab.run(AUTO, "producerRate: max", "producersPerTopic: 0", "prefill: 50000", "testDuration: 0s");
        assertThat(read.phases()).extracting(Phase::name).containsExactly("warm-up", "prefill", "drain");
        assertThat(read.figure(Names.RECEIVED)).contains(500.0);
    }

    @Test
    void whatTheFirstStopMakesAJvmCompileAgainIsNotMeasured() throws InterruptedException {
        AtomicLong firstStop = new AtomicLong(-1);
        lab.listener = new RunListener() {
            @Override
            public void interval(Interval interval, double progress) {
                firstStop.compareAndSet(-1, interval.finished() ? interval.index() : -1);
                boolean again = firstStop.get() >= 0 && interval.index() <= firstStop.get() + 3;
                interval.metrics().gauge("generator.compilerPercent", "%", interval.index() < 6 || again ? 80 : 0);
            }
        };
        RunResult result = lab.run(AUTO, "producerRate: 100", "messageCount: 300", "testDuration: 0s");
        assertThat(Lab.phase(result, "measure").startSeconds()).isGreaterThan(firstStop.get() + 4);
        assertThat(result.figure(Names.ACKNOWLEDGED)).contains(300.0);
    }

    @Test
    void aCompilerThatWaitsForACpuIsNotAtWork() {
        assertThat(Compilers.busyPercent(
                        Map.of("generator.compilerPercent", 67.0, "process.compilerPercent@local/generator", 13.0)))
                .isEqualTo(13);
    }

    /** Like a generator and three brokers on two cores: in their first seconds, and two minutes on. */
    @ParameterizedTest
    @CsvSource({"30, 24, 15, 19, true", "6, 5, 7, 2, false"})
    void manyColdJvmsOnAFullMachineAreColdThoughEachCompilesLittle(
            double generator, double first, double second, double third, boolean cold) {
        double percent = Compilers.busyPercent(Map.of(
                "process.compilerPercent@local/generator", generator,
                "process.compilerPercent@embedded/broker-1", first,
                "process.compilerPercent@embedded/broker-2", second,
                "process.compilerPercent@embedded/broker-3", third));
        assertThat(percent).isBetween(cold ? 35.0 : 0, cold ? 100.0 : 12);
    }

    @Test
    void generatorsOnOtherHostsAreNotAddedUp() {
        Map<String, Double> figures = new HashMap<>();
        IntStream.range(0, 50).forEach(i -> figures.put("process.compilerPercent@worker-" + i + "/generator", 3.0));
        assertThat(Compilers.busyPercent(figures)).isEqualTo(3);
    }

    private static Interval second(String gauge, double percent) {
        Metrics metrics = new Metrics();
        metrics.count(Names.ACKNOWLEDGED, "msg", 100);
        metrics.time(Names.PUBLISH, MS);
        metrics.gauge(gauge, "%", percent);
        return Interval.merge(0, Map.of("worker", new Snapshot(0, 1000 * MS, metrics, List.of(), false, 0)));
    }

    @ParameterizedTest
    @ValueSource(ints = {250, 1250, 3750})
    void aStatedTimeThatIsNoWholeIntervalIsKeptAndLeavesTheSamplesAlone(int millis) throws InterruptedException {
        RunResult result = lab.run("warmupDuration: " + millis + "ms", "producerRate: 100", "testDuration: 4s");

        assertThat(result.phases()).extracting(Phase::name).containsExactly("warm-up", "measure");
        assertThat(Lab.phase(result, "measure").startSeconds()).isEqualTo(Math.ceil(millis / 1e3));
        assertThat(result.totals().sent()).isEqualTo(millis / 10 + 400);
        assertThat(result.figure("publish.count")).contains(400.0);
        assertThat(result.timeline().series().get("publish.rate")).hasSizeLessThanOrEqualTo(millis / 1000 + 7);
    }
}
