package io.openmessaging.benchmark.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.answer.Answer;
import io.openmessaging.benchmark.report.wording.AnswerText;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.Check;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SentencesTest {
    private static List<String> answer(List<RunResult> runs) {
        return AnswerText.of(Answer.of(Findings.of(runs)));
    }

    private static String headline(MadeUpRun... runs) {
        return answer(Stream.of(runs).map(MadeUpRun::build).toList()).get(0);
    }

    private static MadeUpRun point(String size, double rate) {
        return new MadeUpRun("Kafka").swept("size", size).flatOut(rate);
    }

    @Test
    void oneRunGivesItsFigureAndItsLoad() {
        assertThat(headline(new MadeUpRun("Kafka")))
                .matches("Kafka: p99 end-to-end latency was 9\\.\\d\\d ms at 50,000 messages/s\\.");
    }

    @Test
    void aThreefoldSlowdownIsWorseByAboutThree() {
        assertThat(answer(MadeUpStudies.twoVariants(3)).get(0))
                .matches(
                        "kafka-sync is worse than kafka-throughput, with (2\\.9|3\\.0)\\d times the p99 end-to-end latency: .* ms against .* ms\\.");
    }

    @Test
    void twoRunsASideGiveARatioButNoVerdict() {
        assertThat(answer(MadeUpStudies.twoVariants(2)).get(0))
                .contains("times the p99", "proves nothing yet")
                .doesNotContain("worse");
    }

    @ParameterizedTest
    @CsvSource({"FAILED,failed", "INTERRUPTED,was interrupted", "RUNNING,was killed"})
    void aRunThatDidNotCompleteIsNoAnswer(Status status, String words) {
        assertThat(headline(new MadeUpRun("Kafka").status(status))).startsWith("No valid result: Kafka " + words);
        assertThat(headline(new MadeUpRun("a"), new MadeUpRun("b").status(status)))
                .startsWith("b cannot be compared with a");
    }

    @Test
    void neitherIsOneThatIsEmptyOrFailedACheck() {
        assertThat(headline(new MadeUpRun("Kafka").empty())).contains("No valid result", "is empty");
        assertThat(headline(new MadeUpRun("Kafka").check(Check.fail("delivery", "3 lost"))))
                .isEqualTo("No valid result: Kafka failed the delivery check.");
    }

    @Test
    void aSaturatedRunLeadsWithTheRateThatItReached() {
        assertThat(headline(new MadeUpRun("Kafka")
                        .check(Check.warn("rate", "saturated").finding(Check.Finding.SATURATED))))
                .contains("did not keep the target rate", "50,000")
                .doesNotContain("latency");
    }

    @Test
    void aSweepSaysWhereItIsBestAndWhereItFlattens() {
        List<String> answer = answer(MadeUpStudies.sweep(3));
        assertThat(answer.get(0))
                .startsWith("With ssd, messageSize=1KiB, publish rate flattens at embedded.brokers=4 (");
        assertThat(answer)
                .anyMatch(sentence ->
                        sentence.startsWith("ssd against hdd, by publish rate: better in 12 of 12 comparisons"));
    }

    @Test
    void sizesAreOrderedByValueAndARisingLineIsNotCalledFlat() {
        assertThat(headline(point("1MiB", 300), point("512", 100), point("8KiB", 200)))
                .contains("seems to be still growing at size=1MiB");
    }

    @Test
    void aPointThatFailedACheckIsNeverTheBest() {
        assertThat(headline(point("1", 100), point("2", 200), point("3", 900).check(Check.fail("errors", "timeouts"))))
                .contains("at size=2: too few points")
                .doesNotContain("size=3");
    }

    @Test
    void aSweepOfRatesSaysWhereItSaturates() {
        MadeUpRun saturated = new MadeUpRun("Kafka")
                .swept("producerRate", "90k")
                .medianMs(1)
                .check(Check.warn("rate", "saturated").finding(Check.Finding.SATURATED));
        assertThat(String.join(
                        " ",
                        answer(List.of(
                                new MadeUpRun("Kafka")
                                        .swept("producerRate", "10k")
                                        .build(),
                                new MadeUpRun("Kafka")
                                        .swept("producerRate", "50k")
                                        .medianMs(4)
                                        .build(),
                                saturated.build()))))
                .containsSubsequence(
                        "runs from",
                        "(producerRate=10k)",
                        "(producerRate=50k)",
                        "Left out: producerRate=90k was saturated");
    }

    @Test
    void variantsOverSeveralWorkloadsLeadWithTheirComparison() {
        List<RunResult> runs = Stream.of("small", "large")
                .flatMap(workload -> Stream.of(
                        new MadeUpRun("a").workload(workload),
                        new MadeUpRun("b").workload(workload).medianMs(6)))
                .flatMap(run -> run.repeated(3).stream())
                .toList();
        assertThat(answer(runs).get(0))
                .startsWith("b against a, by p99 end-to-end latency: worse in 2 of 2 comparisons");
    }

    @Test
    void keysThatMoveTogetherAreOneSweep() {
        assertThat(headline(
                        point("1", 100).swept("partitions", 10),
                        point("2", 200).swept("partitions", 20),
                        point("3", 300).swept("partitions", 30)))
                .contains("still growing at size=3");
    }

    @Test
    void ofMixedWorkloadsThoseWithoutAResultAreNamed() {
        assertThat(answer(MadeUpStudies.mixed()).get(0))
                .isEqualTo(
                        "The answer is incomplete: of 5 workloads, outage and retention had a run that is not valid.");
    }
}
