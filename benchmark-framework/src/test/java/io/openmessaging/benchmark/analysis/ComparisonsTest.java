package io.openmessaging.benchmark.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.openmessaging.benchmark.analysis.Comparison.Verdict;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.study.Runs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Expected intervals are from SciPy 1.17: ttest_rel, ttest_ind with equal_var=False, and ttest_1samp, on logs. */
class ComparisonsTest {
    private static final String P99 = "endToEnd.p99Ms";
    private static final List<RunResult> BASE = Runs.of("a").repeats(P99, 10.2, 11.9, 9.7, 10.8, 12.4);

    private static Comparison compare(List<RunResult> baseline, List<RunResult> candidate) {
        List<Comparison> all = Comparisons.of(Sides.of(Runs.both(baseline, candidate), List.of()), Optional.empty());
        assertThat(all).hasSize(1);
        return all.get(0);
    }

    @Test
    void interleavedRunsGetSciPysPairedInterval() {
        Comparison comparison = compare(BASE, Runs.of("b").repeats(P99, 12.0, 13.1, 11.9, 12.2, 15.3));
        assertThat(comparison.paired()).isTrue();
        assertThat(comparison.ratio()).isCloseTo(1.17235001, within(1e-7));
        assertThat(comparison.low()).isCloseTo(1.10168257, within(1e-7));
        assertThat(comparison.high()).isCloseTo(1.24755041, within(1e-7));
        assertThat(comparison.verdict()).isEqualTo(Verdict.WORSE);
    }

    @Test
    void runsOfDifferentCommandsGetSciPysWelchInterval() {
        Comparison comparison = compare(BASE, Runs.of("b").study("later").repeats(P99, 14.0, 19.5, 11.1));
        assertThat(comparison.paired()).isFalse();
        assertThat(comparison.ratio()).isCloseTo(1.32112024, within(1e-7));
        assertThat(comparison.low()).isCloseTo(0.69535353, within(1e-7));
        assertThat(comparison.high()).isCloseTo(2.51003069, within(1e-7));
        assertThat(comparison.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void aSidesEstimateIsSciPys() {
        Estimate estimate = Estimate.of(Sides.of(BASE, List.of()).get(0), P99).orElseThrow();
        assertThat(estimate.mean()).isCloseTo(10.95349871, within(1e-7));
        assertThat(estimate.low()).isCloseTo(9.64044785, within(1e-7));
        assertThat(estimate.high()).isCloseTo(12.44539008, within(1e-7));
    }

    @ParameterizedTest
    @CsvSource({"study, 3, 0.3", "study, 6, 0.3", "later, 6, 0"})
    void identicalSystemsAreInconclusive95TimesIn100(String study, int repeats, double sharedDrift) {
        Random random = new Random(repeats);
        int studies = 2000;
        int held = 0;
        for (int i = 0; i < studies; i++) {
            double[] drift =
                    random.doubles(repeats).map(value -> value * sharedDrift).toArray();
            Supplier<double[]> noisy = () -> Arrays.stream(drift)
                    .map(level -> Math.exp(level + 0.1 * random.nextGaussian()))
                    .toArray();
            Comparison comparison = compare(
                    Runs.of("a").repeats(P99, noisy.get()),
                    Runs.of("b").study(study).repeats(P99, noisy.get()));
            held += comparison.verdict() == Verdict.INCONCLUSIVE ? 1 : 0;
        }
        assertThat(100.0 * held / studies).isBetween(93.5, 96.7);
    }

    @Test
    void aThreefoldSlowdownIsWorseWhetherInLatencyOrInThroughput() {
        Comparison latency = compare(BASE, Runs.of("b").repeats(P99, 31, 35, 30, 32, 38));
        assertThat(latency.verdict()).isEqualTo(Verdict.WORSE);
        assertThat(latency.ratio()).isCloseTo(3, within(0.1));
        Comparison rate = compare(
                Runs.of("a").closedLoop().repeats("publish.rate", 300, 310, 290),
                Runs.of("b").closedLoop().repeats("publish.rate", 101, 99, 100));
        assertThat(rate.verdict()).isEqualTo(Verdict.WORSE);
        assertThat(rate.ratio()).isCloseTo(1 / 3.0, within(0.01));
    }

    @Property(tries = 50, seed = "1")
    void swappingTheSidesInvertsTheInterval(@ForAll long seed, @ForAll boolean paired) {
        Random random = new Random(seed);
        List<RunResult> a = Runs.of("a").repeats(P99, random.doubles(4, 1, 9).toArray());
        List<RunResult> b = Runs.of("b")
                .study(paired ? "study" : "later")
                .repeats(P99, random.doubles(4, 2, 30).toArray());
        assertThat(compare(a, b).low() * compare(b, a).high()).isCloseTo(1, within(1e-9));
    }

    @Test
    void twoRunsASideGiveARatioButNoVerdict() {
        Comparison comparison =
                compare(Runs.of("a").repeats(P99, 1, 1), Runs.of("b").repeats(P99, 9, 9));
        assertThat(comparison.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(comparison.ratio()).isCloseTo(9, within(1e-9));
        assertThat(comparison.low()).isNull();
    }

    @Test
    void aSideThatCannotBeBelievedMakesTheComparisonInvalid() {
        Map<String, Runs> flawed = Map.of(
                "delivery check", Runs.of("b").check(Check.fail("delivery", "lost")),
                "saturated", Runs.of("b").check(Check.warn("rate", "saturated").finding(Check.Finding.SATURATED)),
                "b failed", Runs.of("b").ended(Status.FAILED, "broke"),
                "no completed run", Runs.of("b").ended(Status.INTERRUPTED, null),
                "closed loop", Runs.of("b").closedLoop());
        flawed.forEach((reason, runs) -> {
            Comparison comparison = compare(BASE, runs.repeats(P99, 1, 1.1, 1.2));
            assertThat(comparison.verdict()).isEqualTo(Verdict.INVALID);
            assertThat(comparison.reason()).contains(reason);
        });
        assertThat(compare(BASE, Runs.of("b").repeats(P99, 0, 1, 1)).verdict()).isEqualTo(Verdict.INVALID);
    }

    @Test
    void saturatedSidesStillCompareByThroughput() {
        Check saturated = Check.warn("rate", "saturated").finding(Check.Finding.SATURATED);
        Comparison comparison = compare(
                Runs.of("a").check(saturated).figure(P99, 900).repeats("publish.rate", 400, 410, 405),
                Runs.of("b").check(saturated).figure(P99, 800).repeats("publish.rate", 800, 790, 805));
        assertThat(comparison.metric()).isEqualTo("publish.rate");
        assertThat(comparison.verdict()).isEqualTo(Verdict.BETTER);
    }

    @Test
    void driversMeetAtEachSweptValueAndNameTheirDifferences() {
        List<RunResult> runs = new ArrayList<>();
        for (String size : List.of("100", "1000")) {
            runs.add(Runs.of("a")
                    .swept("messageSize", size)
                    .driver("producerConfig", "acks=all\nlinger.ms=1")
                    .run(1));
            runs.add(Runs.of("b")
                    .swept("messageSize", size)
                    .driver("producerConfig", "linger.ms=1\nacks=1")
                    .run(1));
        }
        List<Comparison> comparisons = Comparisons.of(Sides.of(runs, List.of()), Optional.empty());
        assertThat(comparisons)
                .extracting(Comparison::baseline)
                .containsExactly("a, messageSize=100", "a, messageSize=1000");
        assertThat(comparisons.get(1).differences())
                .containsExactly(new Difference("driver.producerConfig.acks", "all", "1"));
    }

    @Test
    void runsWithOneNameButDifferentSettingsAreNotPooled() {
        List<RunResult> runs = List.of(
                Runs.of("a").run(1),
                Runs.of("a").workload("producerRate", 5).run(1),
                Runs.of("a").run(2));
        assertThat(Sides.of(runs, List.of()))
                .extracting(Side::name)
                .containsExactly("a, producerRate=1000", "a, producerRate=5");
    }

    @Test
    void runsOfDifferentCommandsAreSeparateSidesUnlessPoolingIsAskedFor() {
        List<RunResult> runs = Runs.both(BASE, Runs.of("a").study("today").repeats(P99, 31, 35, 30));
        assertThat(Sides.of(runs, List.of()))
                .extracting(Side::name)
                .containsExactly("started=2026-01-01T00:00:00Z", "started=2026-01-01T00:00:00Z (2)");
        assertThat(compare(runs, List.of()).verdict()).isEqualTo(Verdict.WORSE);
        assertThat(Sides.of(runs, List.of(Sides.BY_DRIVER))).hasSize(1);
    }

    @Test
    void eightIdenticalSystemsAreToldApartInAtMostOneStudyOfTwenty() {
        Random random = new Random(8);
        int studies = 600;
        int ranked = 0;
        int judged = 0;
        for (int study = 0; study < studies; study++) {
            List<RunResult> runs = new ArrayList<>();
            for (int system = 0; system < 8; system++) {
                runs.addAll(Runs.of("s" + system)
                        .repeats(
                                P99,
                                DoubleStream.generate(() -> Math.exp(0.1 * random.nextGaussian()))
                                        .limit(3 + study % 3)
                                        .toArray()));
            }
            List<Side> sides = Sides.of(runs, List.of());
            ranked += Findings.of(runs).rankings().get(0).places().stream().anyMatch(place -> place.rank() > 1) ? 1 : 0;
            List<Comparison> comparisons = Comparisons.of(sides, Optional.empty());
            judged += comparisons.stream().anyMatch(each -> each.verdict() != Verdict.INCONCLUSIVE) ? 1 : 0;
            assertThat(comparisons)
                    .allMatch(
                            each -> (each.verdict() == Verdict.INCONCLUSIVE) == (each.low() <= 1 && each.high() >= 1));
        }
        assertThat(100.0 * ranked / studies).isLessThanOrEqualTo(5);
        // Just under 5 in the long run; the rest is this sample's noise.
        assertThat(100.0 * judged / studies).isLessThan(7);
    }

    @ParameterizedTest
    @CsvSource({"0.95, 95% interval", "0.975, 97.5% interval", "0.992857, 99.29% interval"})
    void anIntervalIsNamedByItsConfidence(double confidence, String name) {
        assertThat(Estimate.intervalName(confidence)).isEqualTo(name);
    }

    @Test
    void aSearchsResolutionIsPartOfEveryInterval() {
        Comparison comparison = compare(
                Runs.of("a").figure("maxRate.resolution", 1.07).repeats("maxRate", 1000, 1000, 1000),
                Runs.of("b").figure("maxRate.resolution", 1.07).repeats("maxRate", 1066, 1066, 1066));
        assertThat(comparison.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(comparison.high()).isCloseTo(1.066 * 1.07, within(1e-9));
        assertThat(comparison.baselineEstimate().high()).isCloseTo(1070, within(1e-6));
    }

    @Test
    void aFlatOutSweepOfSizesIsJudgedOnBytes() {
        Comparison comparison = compare(
                Runs.of("a")
                        .closedLoop()
                        .swept("messageSize", "100")
                        .figure("publish.rate", 9e5)
                        .repeats("publish.MiBps", 85, 86, 87),
                Runs.of("a")
                        .closedLoop()
                        .swept("messageSize", "1000")
                        .figure("publish.rate", 3e5)
                        .repeats("publish.MiBps", 285, 286, 287));
        assertThat(comparison.metric()).isEqualTo("publish.MiBps");
        assertThat(comparison.verdict()).isEqualTo(Verdict.BETTER);
    }

    @ParameterizedTest
    @CsvSource({
        "broker.handlerIdlePercent@broker-1, BETTER",
        "broker.cpuNsPerMessage, WORSE",
        "costPerTiB, WORSE",
        "producer.batchSize, DIFFERENT",
        "broker.in.MiBps, DIFFERENT"
    })
    void twiceAsMuchIsBetterOrWorseOnlyWhereTheFigureHasADirection(String metric, Verdict verdict) {
        List<Side> sides = Sides.of(
                Runs.both(Runs.of("a").repeats(metric, 20, 21, 22), Runs.of("b").repeats(metric, 40, 41, 45)),
                List.of());
        assertThat(Comparisons.of(sides, Optional.of(metric)).get(0).verdict()).isEqualTo(verdict);
    }

    @Test
    void groupingByALabelPoolsOtherLabelsAndAddresses() {
        List<RunResult> runs = List.of(
                Runs.of("a")
                        .label("cpu", "x")
                        .label("day", "1")
                        .driver("commonConfig", "bootstrap.servers=one:1")
                        .run(1),
                Runs.of("a")
                        .label("cpu", "x")
                        .label("day", "2")
                        .driver("commonConfig", "bootstrap.servers=two:1")
                        .run(1),
                Runs.of("a").label("cpu", "y").run(1));
        assertThat(Sides.of(runs, List.of())).hasSize(3);
        assertThat(Sides.of(runs, List.of("cpu"))).extracting(Side::name).containsExactly("cpu=x", "cpu=y");
    }
}
