package io.openmessaging.benchmark.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.answer.Answer;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.report.terminal.Terminal;
import io.openmessaging.benchmark.report.wording.AnswerText;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.study.Runs;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a reader is told first, for each kind of study. */
class FirstScreenTest {

    private List<Block> firstScreen;

    /** The terminal's last lines, once the page has been seen to open with the same headline. */
    private String told(List<RunResult> runs) {
        Findings findings = Findings.of(runs);
        String headline = AnswerText.of(Answer.of(findings)).get(0);
        firstScreen = AnswerSection.blocks(findings);
        assertThat(firstScreen).contains(new Block.Paragraph("headline", headline));
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        new Terminal(new PrintStream(printed, true, StandardCharsets.UTF_8), false).conclude(findings, false);
        assertThat(printed.toString(StandardCharsets.UTF_8)).contains(headline);
        return printed.toString(StandardCharsets.UTF_8);
    }

    @Test
    void theFirstCommandEndsInItsAnswerWithinTwentyFiveLinesEvenWithWarnings() {
        String told = told(StudyResults.quickstart(
                Check.pass("rate", "fine"),
                Check.unknown("flush", "no JMX"),
                Check.warn("steady", "it drifted"),
                Check.warn("clocks", "off")));

        int pathsOfReportAndResults = 2;
        assertThat(told.lines().count() + pathsOfReportAndResults).isLessThanOrEqualTo(25);
        assertThat(told)
                .containsSubsequence(
                        "Could not be checked: flush",
                        "Needs action:",
                        "steady: it drifted [kafka-throughput #1, and 5 more]",
                        "What does flushing every write add",
                        "kafka-sync is worse than kafka-throughput, with 2.50 times the p50 end-to-end latency: 1.50 ms against 0.600 ms.")
                .doesNotContain("fine");
        assertThat(told(StudyResults.quickstart())).doesNotContain("Needs action");
    }

    @Test
    void consumersThatFellBehindAreNotCalledAMissedTargetRate() {
        told(StudyResults.quickstart(
                Check.warn("rate", "a queue").finding(Check.Finding.SATURATED, Check.Finding.CONSUMERS_BEHIND)));

        assertThat(firstScreen.toString())
                .contains("consumers fell behind")
                .doesNotContain("target rate was not reached");
    }

    @Test
    void flushSaysWhatItCostsAndHowSteadilyAndCallsNoneOfATieBest() {
        assertThat(told(StudyResults.flush()))
                .containsSubsequence(
                        "Against kafka-throughput (400 MiB/s), total throughput is 50% lower with kafka-sync (200 MiB/s).",
                        "It shows no clear difference with kafka-flush-interval (410 MiB/s) and kafka-flush-messages (395 MiB/s); more --repeats may show one.",
                        "variation of total throughput is 75% lower with kafka-sync (5.00%)")
                .doesNotContain("best");
    }

    @Test
    void scalingSaysOfEachPartWhereItFlattensAndWhy() {
        assertThat(told(StudyResults.scaling(0.99, 1, 1.01)))
                .containsSubsequence(
                        "writes-by-brokers: Publish throughput flattens at brokers=2 (200 MiB/s), limited by the network.",
                        "flattens at brokers=2 (400 MiB/s), limited by the network, and is lower at brokers=3",
                        "is still growing at consumerPerSubscription=3",
                        "too few points to tell where it flattens",
                        "Throughput flattens in writes-by-brokers (at 2), writes-by-producers (at 1) and reads-by-brokers (at 2), limited by the network.");
    }

    @Test
    void aShapeIsOnlyLikelyWithoutIntervals() {
        assertThat(told(StudyResults.scaling(1)))
                .contains("Throughput seems to flatten in", "seems to be still growing", "use --repeats 3")
                .doesNotContain("flattens at", "flattens in", "is lower");
    }

    @Test
    void aShapeIsOnlyLikelyWithWideIntervals() {
        List<RunResult> runs = Stream.of(
                        new double[] {50, 100, 200}, new double[] {200, 50, 100}, new double[] {100, 200, 50})
                .flatMap(
                        rates -> Runs.of("Kafka")
                                .closedLoop()
                                .swept("topics", "" + (int) rates[0])
                                .repeats("publish.rate", rates)
                                .stream())
                .toList();
        assertThat(told(runs)).contains("seems to flatten at topics=50", "too wide", "a cause that is unknown");
    }

    @Test
    void aMissingPriceIsNamedWithTheWayToGiveIt() {
        assertThat(told(StudyResults.pricePerformance(0)))
                .containsSubsequence(
                        "pipelined: Publish rate was 49,998",
                        "No answer on cost: a price is missing.",
                        "--price-per-hour");
    }

    @Test
    void theCheapestMachineIsNamedOnlyIfItIsShownToBe() {
        assertThat(told(StudyResults.pricePerformance(0.2))).contains("none can be called the cheapest yet", "--label");
        assertThat(told(StudyResults.pricePerformance(0.4, 0.2, 0)))
                .contains("instance=m1 is the cheapest in pipelined and waiting.", "instance=m2 has no price");
        assertThat(told(StudyResults.pricePerformance(0.2, 0.201, 0.4)))
                .contains(
                        "None is shown to be the cheapest",
                        "instance=m0 and instance=m1 cannot be told apart",
                        "behind them: instance=m2");
    }

    @Test
    void tieredSaysFitOrNotAndAnswersEachPartInWords() {
        assertThat(told(StudyResults.tiered(40)))
                .containsSubsequence(
                        "store-check: 1 of 1 checks passed.",
                        "cold-read: Met: drain throughput is 40 MiB/s, 10.0 times its floor of 4 MiB/s.",
                        "Is this object store fit",
                        "Fit: no check failed in the 7 parts that ran, and the objective is met.",
                        "S3Proxy");
        assertThat(told(StudyResults.tiered(3)))
                .contains("Not fit: in cold-read, drain throughput is 3 MiB/s, 25% under its floor");
        assertThat(told(StudyResults.tiered(40, Check.warn("uploads", "behind"))))
                .contains("Fit, with warnings");
    }

    @Test
    void aPartThatBrokeLeavesFitnessOpen() {
        RunResult broken = Runs.of("tiered")
                .workload("name", "more")
                .ended(Status.FAILED, "no disk")
                .run(1);

        assertThat(told(Runs.both(StudyResults.tiered(40), List.of(broken))))
                .contains("Cannot tell whether it is fit: more failed.");
    }

    private static List<RunResult> bounded(String driver, double... ms) {
        return Runs.of(driver)
                .workload("objectives", List.of("endToEnd.avgMs < 50"))
                .repeats("endToEnd.avgMs", ms);
    }

    @Test
    void objectivesAreMetMissedOrUnknownWithTheirMargins() {
        assertThat(told(bounded("Kafka", 40)))
                .contains("Kafka meets its objective: mean end-to-end latency is 40 ms, 20% under its limit of 50 ms.");
        assertThat(told(bounded("Kafka", 61))).contains("Kafka misses its objective", "22% over its limit");
        assertThat(told(bounded("Kafka", 40, 45, 60)))
                .contains(
                        "Cannot tell whether Kafka meets its objective",
                        "under its limit of 50 ms, but 1 of 3 runs missed it");
        assertThat(told(Runs.both(bounded("fast", 40), bounded("slow", 61))))
                .contains("The objectives are met by fast; missed by slow.", "With slow, mean");
    }

    @Test
    void eachStreamHasARow() {
        Map<String, Object> stream = Map.of("producerRate", 500, "messageSize", 100);
        RunResult run = Runs.of("Kafka")
                .workload("streams", Map.of("orders", stream, "clicks", stream))
                .figure("endToEnd.p99Ms", 20)
                .figure("endToEnd.p99Ms@orders", 40)
                .figure("endToEnd.p99Ms@clicks", 3)
                .run(1);

        assertThat(told(List.of(run))).containsPattern("\n  orders +40.0\n").containsPattern("\n  clicks +3.00\n");
    }

    @Test
    void smcWinsOnlyIfItRan() {
        assertThat(told(StudyResults.smc(false)))
                .contains("smc is better than tcp, with 0.600 times the p99", "0.750 times the");
        assertThat(told(StudyResults.smc(true)))
                .contains("No answer: both sides ran over TCP.")
                .doesNotContain("better");
    }

    private static RunResult killed(Totals totals, Double... recoveries) {
        List<Phase> phases = new ArrayList<>(List.of(Phase.of(PhaseKind.MEASURE, 0, 60, 1000.0, Map.of())));
        for (Double seconds : recoveries) {
            Map<String, Double> figures = seconds == null ? Map.of() : Map.of("recovery.seconds", seconds);
            phases.add(Phase.of(
                    PhaseKind.of("broker-kill", Phase.Role.OVERLAY, Phase.Trait.FAULT),
                    10 * phases.size(),
                    5,
                    null,
                    figures));
        }
        return Runs.of("Kafka")
                .figure("endToEnd.p99Ms", 900)
                .totals(totals)
                .phases(phases.toArray(Phase[]::new))
                .run(1);
    }

    @Test
    void faultsAreNamedWithTheWorstRecoveryAndWhatWasLost() {
        ObjectMapper json = new ObjectMapper();
        ObjectNode counts =
                json.<ObjectNode>valueToTree(Totals.NONE).put("received", 100).put("stamped", true);

        assertThat(told(List.of(killed(json.convertValue(counts, Totals.class), 2.0, 7.5, 3.0))))
                .contains(
                        "Of 3 faults, broker-kill at 20 s cost most: recovery took 7.50 s.",
                        "broker-kill at 30 s: recovery took 3.00 s.",
                        "No acknowledged message was lost.");
        assertThat(told(List.of(killed(Totals.NONE, 2.0, null))))
                .contains("had not recovered", "A loss cannot be ruled out");
        assertThat(told(List.of(killed(json.convertValue(counts.put("lost", 4), Totals.class), 2.0))))
                .contains("4 messages were lost");
    }

    @Test
    void aSweepOfCodecsShowsTheCompressionRatioAndNotWhatStayedTheSame() {
        List<RunResult> runs = Stream.of("none", "zstd")
                .map(codec -> Runs.of("Kafka")
                        .swept("codec", codec)
                        .figure("endToEnd.p99Ms", codec.length())
                        .figure("producer.batchSize", 16_000)
                        .figure("producer.compressionRatio", codec.equals("none") ? 1 : 0.25)
                        .run(1))
                .toList();

        assertThat(told(runs))
                .containsPattern("producer.compressionRatio\n.*\ncodec=zstd +4.00 +0.250")
                .doesNotContain("batchSize");
        assertThat(firstScreen.toString()).containsSubsequence("Compression ratio", "0.250");
    }

    @Test
    void onlyAMiniatureSaysThatItIsOneAndWhatStoodIn() {
        Runs stub = Runs.of("s3").figure("fetch.p50Ms", 3).fact(Probe.STAND_IN, "S3Proxy for the object store");

        assertThat(told(List.of(stub.run(1))))
                .contains("Standing in: S3Proxy for the object store")
                .doesNotContain("miniature");
        assertThat(told(StudyResults.flush())).contains("This is a miniature").doesNotContain("Standing in");
        assertThat(firstScreen.toString()).containsSubsequence("This is a miniature");
    }

    @Test
    void aSearchSaysHowMuchOfTheTrafficIsCarriedAndWhatBreaksBeyond() {
        Figures scale = new Figures();
        scale.put(Names.MAX_SCALE, 2.6);

        ObjectMapper json = new ObjectMapper();
        ObjectNode saved =
                json.valueToTree(new MadeUpRun("Kafka").searched().build().withFigures(scale));
        saved.path("search").forEach(step -> ((ObjectNode) step).put("missed", "endToEnd.p99Ms@orders < 50"));

        assertThat(told(List.of(json.convertValue(saved, RunResult.class))))
                .contains("beyond that, orders misses its limit of 50 ms on p99 end-to-end latency.");
        assertThat(told(List.of(new MadeUpRun("Kafka").searched().build().withFigures(scale))))
                .contains(
                        "Kafka carries 2.60 times this traffic, which is 50,000 messages/s; beyond that, over the limit.");
    }
}
