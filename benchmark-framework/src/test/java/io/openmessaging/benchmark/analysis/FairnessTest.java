package io.openmessaging.benchmark.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.analysis.Comparison.Verdict;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.planted.PlantedSystem;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.study.Runs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In each case the candidate's figure looks far better than the baseline's. */
class FairnessTest {
    private static final String P99 = "endToEnd.p99Ms";

    @TempDir
    Path folder;

    private static List<RunResult> slow(Runs runs) {
        return runs.repeats(P99, 100, 101, 102);
    }

    private static List<RunResult> fast(Runs runs) {
        return runs.repeats(P99, 1, 1.01, 1.02);
    }

    private static Comparison compare(List<RunResult> baseline, List<RunResult> candidate) {
        return Comparisons.of(Sides.of(Runs.both(baseline, candidate), List.of()), Optional.empty())
                .get(0);
    }

    /** As candidate or as baseline, in a ranking and at the gate. */
    private static void assertCannotWin(List<RunResult> rival, List<RunResult> side, Verdict verdict, String reason) {
        for (Comparison comparison : List.of(compare(rival, side), compare(side, rival))) {
            assertThat(comparison.verdict()).isEqualTo(verdict);
            assertThat(comparison.reason()).contains(reason);
        }
        List<RunResult> third = Runs.of("c").repeats(P99, 500, 501, 502);
        Ranking ranking = Findings.of(
                        Runs.both(Runs.both(rival, side), third),
                        List.of(),
                        Optional.of(compare(rival, side).metric()))
                .rankings()
                .get(0);
        assertThat(ranking.unranked().get("b")).contains(reason);
        assertThat(RegressionGate.of(rival, side, List.of(), List.of(new Tolerance(Optional.empty(), 0.05)))
                        .answer())
                .isEqualTo(
                        verdict == Verdict.INVALID ? RegressionGate.Answer.INVALID : RegressionGate.Answer.CANNOT_TELL);
    }

    @Test
    void aSmallStreamThatWasNotReadInTimeCountsAgainstItsSide() throws InterruptedException {
        try (Lab lab = new Lab(folder)) {
            lab.probes = false;
            lab.system.readRate = 1e9;
            RunResult run = lab.run(
                    "testDuration: 4s",
                    "streams: {small: {producerRate: 10, messageSize: 100, groups: {slow: {processingTime: 200ms}}},"
                            + " large: {producerRate: 100, messageSize: 100, subscriptionsPerTopic: 1}}");

            assertThat(DeliveredShare.of(Sides.of(List.of(run), List.of()).get(0), "publish.p99Ms"))
                    .isBetween(0.45, 0.55);
        }
    }

    private static RegressionGate.Answer gate(List<RunResult> base, List<RunResult> candidate) {
        return RegressionGate.of(base, candidate, List.of(), List.of(new Tolerance(Optional.empty(), 0.05)))
                .answer();
    }

    @Test
    void aColdBaseHidesNoRegressionAndPassesNothing() {
        Check cold = Check.warn("warm", "").finding(Check.Finding.COLD);

        assertThat(gate(fast(Runs.of("a").check(cold)), slow(Runs.of("b")))).isEqualTo(RegressionGate.Answer.WORSE);
        assertThat(gate(slow(Runs.of("a").check(cold)), fast(Runs.of("b"))))
                .isEqualTo(RegressionGate.Answer.CANNOT_TELL);
        assertThat(gate(fast(Runs.of("a")), slow(Runs.of("b").check(cold))))
                .isEqualTo(RegressionGate.Answer.CANNOT_TELL);
    }

    @Test
    void beingALittleSlowerExcusesNoShortfall() throws InterruptedException {
        Runs whole = measured("a", system -> {});
        Runs lossy = measured("b", system -> system.rejects = number -> number % 5 == 0);
        List<RunResult> slower = lossy.repeats(P99, 102, 102.1, 102.2).stream()
                .map(run -> run.withChecks(List.of()))
                .toList();

        assertThat(gate(whole.repeats(P99, 100, 100.1, 100.2), slower)).isEqualTo(RegressionGate.Answer.INVALID);
    }

    @Test
    void aBaseWhoseWarmthIsUnknownCannotBeBeaten() {
        Runs watched = Runs.of("b").figure("generator.compilerPercent", 1);

        assertThat(gate(slow(Runs.of("a")), fast(watched))).isEqualTo(RegressionGate.Answer.CANNOT_TELL);
        assertThat(gate(slow(Runs.of("a")), fast(Runs.of("b")))).isEqualTo(RegressionGate.Answer.NO_WORSE);
    }

    @Test
    void aRunThatWasKilledKeepsTheGateFromPassing() {
        List<RunResult> killed =
                List.of(Runs.of("b").ended(Status.INTERRUPTED, "stopped").run(4));

        assertThat(gate(slow(Runs.of("a")), Runs.both(fast(Runs.of("b")), killed)))
                .isEqualTo(RegressionGate.Answer.CANNOT_TELL);
    }

    @Test
    void aCandidateWithALighterLoadCannotPassTheGate() {
        Function<Double, RegressionGate> gateAt = rate -> RegressionGate.of(
                slow(Runs.of("a")),
                fast(Runs.of("b")
                        .workload("producerRate", rate)
                        .phases(Phase.of(PhaseKind.MEASURE, 0, 10, rate, Map.of()))),
                List.of(),
                List.of(new Tolerance(Optional.empty(), 0.05)));

        assertThat(gateAt.apply(999.0).answer()).isEqualTo(RegressionGate.Answer.CANNOT_TELL);
        assertThat(gateAt.apply(999.0).rulings().get(0).advice())
                .singleElement()
                .asString()
                .contains("had a lighter load");
        assertThat(Stream.of(1000.0, 2000.0).map(gateAt))
                .extracting(RegressionGate::answer)
                .containsOnly(RegressionGate.Answer.NO_WORSE);
    }

    @Test
    void aSideWithAnyUnsentMessageCannotWinOnServiceTime() {
        String metric = "service.p99Ms";
        Function<Double, Comparison.Verdict> withUnsent = unsent -> Comparisons.between(
                        new Side("a", Runs.of("a").repeats(metric, 10, 10.1, 10.2), Map.of()),
                        new Side(
                                "b",
                                Runs.of("b")
                                        .figure("publish.messages", 10_000)
                                        .figure("publish.unsent", unsent)
                                        .repeats(metric, 1, 1.01, 1.02),
                                Map.of()),
                        Optional.of(metric))
                .verdict();

        assertThat(withUnsent.apply(0.0)).isEqualTo(Comparison.Verdict.BETTER);
        assertThat(withUnsent.apply(5.0)).isEqualTo(Comparison.Verdict.INVALID);
    }

    /** Three repeats with the totals and figures of one real run. */
    private Runs measured(String name, Consumer<PlantedSystem> plant, String... keys) throws InterruptedException {
        try (Lab lab = new Lab(folder.resolve(name))) {
            lab.probes = false;
            plant.accept(lab.system);
            RunResult result = lab.run(keys);
            Runs runs = Runs.of(name).totals(result.totals());
            result.summary().forEach(runs::figure);
            result.checks().forEach(runs::check);
            return runs;
        }
    }

    private static List<RunResult> thrice(Runs runs) {
        return List.of(runs.run(1), runs.run(2), runs.run(3));
    }

    @Test
    void aSystemThatTakesMoreAndDeliversLessCannotWin() throws InterruptedException {
        Runs base = measured("a", system -> system.capacity = second -> 900, "producerRate: 1000");
        Runs candidate = measured(
                "b",
                system -> {
                    system.readRate = 100;
                    system.loses = number -> number % 10 == 0;
                },
                "producerRate: 1000");

        assertThat(compare(thrice(base), thrice(candidate)).verdict()).isIn(Verdict.WORSE, Verdict.INVALID);
        assertThat(compare(thrice(candidate), thrice(base)).verdict()).isNotEqualTo(Verdict.WORSE);
    }

    @Test
    void messagesWithoutStampsAreNotComparedWithStampedOnes() throws InterruptedException {
        Runs stamped = measured("a", system -> system.latencyNanos = number -> 20_000_000, "messageSize: 32");
        Runs plain = measured("b", system -> system.latencyNanos = number -> 2_000_000, "messageSize: 16");

        assertThat(compare(thrice(stamped), thrice(plain)).reason()).contains("b had no stamps");
        assertThat(compare(thrice(plain), thrice(stamped)).verdict()).isEqualTo(Verdict.INVALID);
    }

    @ParameterizedTest
    @CsvSource({"publish.failed", "publish.unsent"})
    void aSideThatSkippedSendsCannotWinThoughItsChecksPass(String skipped) {
        Runs whole = Runs.of("a").figure("publish.messages", 10_000);
        Runs partial = Runs.of("b").figure("publish.messages", 6_000).figure(skipped, 4_000);

        assertCannotWin(slow(whole), fast(partial), Verdict.INVALID, "b delivered 60% of what was due");
        assertThat(compare(fast(whole), slow(partial)).verdict()).isEqualTo(Verdict.WORSE);
        assertThat(compare(slow(partial), fast(whole)).verdict()).isEqualTo(Verdict.BETTER);
    }

    @Test
    void aFewMessagesDueAtTheEndAreNoShortfall() {
        Runs healthy = Runs.of("b").figure("publish.messages", 3_000).figure("publish.unsent", 5);
        assertThat(compare(slow(Runs.of("a")), fast(healthy)).verdict()).isEqualTo(Verdict.BETTER);
    }

    @Test
    void aFlatOutSideWhoseConsumersFellFarBehindCannotWin() {
        assertCannotWin(
                Runs.of("a").closedLoop().figure("consume.rate", 895).repeats("publish.rate", 900, 901, 902),
                Runs.of("b").closedLoop().figure("consume.rate", 100).repeats("publish.rate", 2000, 2001, 2002),
                Verdict.INVALID,
                "b delivered 4.9%");
    }

    @Test
    void aPercentileThatMissingMessagesReachStaysTheMetric() {
        List<RunResult> whole = slow(Runs.of("a").figure("publish.p99Ms", 50));
        List<RunResult> hung = Runs.of("b").figure("publish.p99Ms", 1).repeats(P99 + ".atLeast", 2, 2, 2);

        assertThat(compare(whole, hung).metric()).isEqualTo(P99);
        assertCannotWin(whole, hung, Verdict.INVALID, "only a lower bound");
    }

    @Test
    void aSideThatCrashedCannotWinOnceItsRunsWereRepeated() {
        List<RunResult> crash =
                List.of(Runs.of("b").ended(Status.FAILED, "the broker died").run(2));

        assertCannotWin(
                slow(Runs.of("a")),
                Runs.both(crash, fast(Runs.of("b"))),
                Verdict.INVALID,
                "1 of 4 attempts of b failed");
        Comparison lost = compare(fast(Runs.of("a")), Runs.both(crash, slow(Runs.of("b"))));
        assertThat(lost.verdict()).isEqualTo(Verdict.WORSE);
        assertThat(lost.failures()).containsExactly("1 of 4 attempts of b failed");
    }

    @ParameterizedTest
    @CsvSource({
        "COLD, was still cold; use --warmup auto, INCONCLUSIVE",
        "SHARED_HOST, shared its host, INCONCLUSIVE",
        "GENERATOR_LIMITED, generator's own delays, BETTER"
    })
    void noVerdictRestsOnARunInDoubt(Check.Finding finding, String reason, Verdict onThroughput) {
        Check warning = Check.warn("any", "").finding(finding);
        assertCannotWin(slow(Runs.of("a")), fast(Runs.of("b").check(warning)), Verdict.INCONCLUSIVE, reason);
        assertThat(compare(
                                Runs.of("a").closedLoop().repeats("publish.rate", 10, 11, 12),
                                Runs.of("b").closedLoop().check(warning).repeats("publish.rate", 30, 33, 37))
                        .verdict())
                .isEqualTo(onThroughput);
    }

    @Test
    void norOnThroughputThatAQueueFromTheWarmUpRaised() {
        assertCannotWin(
                Runs.of("a").repeats("publish.rate", 1000, 1000, 1000),
                Runs.of("b")
                        .check(Check.warn("rate", "").finding(Check.Finding.SATURATED))
                        .repeats("publish.rate", 1150, 1151, 1152),
                Verdict.INCONCLUSIVE,
                "queue left from its warm-up");
    }

    @Test
    void norOnAPercentileOfTooFewSamples() {
        assertCannotWin(
                slow(Runs.of("a")),
                fast(Runs.of("b").figure("endToEnd.count", 300)),
                Verdict.INCONCLUSIVE,
                "too few samples");
    }
}
