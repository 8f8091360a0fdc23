package io.openmessaging.benchmark.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.study.Runs;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepeatsJudgeTest {
    private static Judgement judge(String objective, Runs runs, String values) {
        Objective parsed = Objective.parse(objective);
        double[] each =
                Stream.of(values.split(" ")).mapToDouble(Double::parseDouble).toArray();
        return RepeatsJudge.of(runs.repeats(parsed.figure(), each), parsed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            endToEnd.p99Ms < 50   | 10          | MET     | ''
            endToEnd.p99Ms < 50   | 10 12       | MET     | ''
            endToEnd.p99Ms < 50   | 10 12 11    | MET     | ''
            endToEnd.p99Ms <= 50  | 50 50 50    | MET     | ''
            endToEnd.p99Ms < 50   | 45 55       | UNKNOWN | 1 of 2 runs missed it; an interval needs --repeats 3
            endToEnd.p99Ms < 50   | 30 40 49    | UNKNOWN | should settle it
            endToEnd.p99Ms < 50   | 55 60 900   | MISSED  | ''
            endToEnd.p99Ms < 50   | 2 2 2 2 2 200 | UNKNOWN | 1 of 6 runs missed it; one by far
            endToEnd.maxMs < 50   | 9 9 9 9 51  | MISSED  | 1 of 5 runs missed it
            publish.failed < 5    | 0 0 0 0 6   | MISSED  | 1 of 5 runs missed it
            """)
    void repeatsAreJudgedByTheirInterval(String objective, String values, Judgement.Verdict verdict, String reason) {
        Judgement judged = judge(objective, Runs.of("a"), values);

        assertThat(judged.verdict()).isEqualTo(verdict);
        assertThat(judged.reason()).contains(reason);
    }

    @ParameterizedTest
    @CsvSource({
        "COLD, 10, MET",
        "COLD, 90, UNKNOWN",
        "SHARED_HOST, 90, UNKNOWN",
        "GENERATOR_LIMITED, 90, UNKNOWN",
        "SATURATED, 10, MISSED"
    })
    void aHandicapExcusesOnlyAMissAndSaturationMeetsNothing(
            Check.Finding finding, String ms, Judgement.Verdict verdict) {
        Runs runs = Runs.of("a").check(Check.warn("some", "").finding(finding));

        assertThat(judge("endToEnd.p99Ms < 50", runs, ms).verdict()).isEqualTo(verdict);
    }

    @Test
    void aFailedRunOrCheckLeavesAnObjectiveUnknown() {
        Objective objective = Objective.parse("endToEnd.p99Ms < 50");
        List<RunResult> runs = Runs.both(
                Runs.of("a").repeats(objective.figure(), 1, 1.1, 1.2),
                List.of(Runs.of("a").ended(Status.FAILED, "it hung").run(4)));

        assertThat(RepeatsJudge.of(runs, objective).verdict()).isEqualTo(Judgement.Verdict.UNKNOWN);
        assertThat(judge("endToEnd.p99Ms < 50", Runs.of("a").check(Check.fail("clocks", "")), "1")
                        .verdict())
                .isEqualTo(Judgement.Verdict.UNKNOWN);
    }
}
