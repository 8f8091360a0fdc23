package io.openmessaging.benchmark.analysis.choice;

import static io.openmessaging.benchmark.analysis.choice.PlantedSweep.OBJECTIVE;
import static io.openmessaging.benchmark.analysis.choice.PlantedSweep.partitions;
import static io.openmessaging.benchmark.analysis.choice.PlantedSweep.standings;
import static io.openmessaging.benchmark.analysis.choice.PlantedSweep.takes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.RegressionGate;
import io.openmessaging.benchmark.analysis.Tolerance;
import io.openmessaging.benchmark.analysis.choice.PointOutcome.Standing;
import io.openmessaging.benchmark.analysis.trend.Trends;
import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.report.gate.GateCase;
import io.openmessaging.benchmark.report.gate.GateSummary;
import io.openmessaging.benchmark.report.html.HtmlReport;
import io.openmessaging.benchmark.report.wording.ChoiceText;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The swept keys stand for a system's size, and each test plants what they do to it. */
class ChoiceTest {
    private static final String THREE = OBJECTIVE + "sweep: {partitionsPerTopic: [3, 1, 2]}\n";
    private static final String FEWEST = THREE + "minimize: partitionsPerTopic\n";

    @TempDir
    Path folder;

    @Test
    void noneIsNamedWhenNoneQualifies() throws Exception {
        Choice choice =
                new PlantedSweep(folder, FEWEST).choose((run, system) -> takes(system, 400.0 / partitions(run)));

        assertThat(standings(choice)).containsOnly(Standing.MISSED);
        assertThat(choice.isSettled()).isTrue();
        assertThat(choice.runs()).hasSize(3);
        assertThat(ChoiceText.answer(choice).get(0))
                .matches("None of the 3 points can meet the limit of \\d+ ms on .* latency\\.");
    }

    @Test
    void aLeaderThatFailsItsFreshRunsGivesWayToTheNext() throws Exception {
        Choice choice = new PlantedSweep(folder, FEWEST)
                .choose((run, system) -> takes(system, partitions(run) == 1 && run.repeat() > 3 ? 55 : 10));

        assertThat(standings(choice)).containsExactly(Standing.MISSED, Standing.CHOSEN, Standing.OUTRANKED);
        assertThat(ChoiceText.points(choice)).singleElement().asString().contains("when it was to be confirmed");
    }

    @Test
    void oneUnluckyRunDoesNotDropTheBestPoint() throws Exception {
        Choice choice = new PlantedSweep(folder, FEWEST)
                .choose((run, system) -> takes(system, partitions(run) == 1 && run.repeat() == 1 ? 52 : 30));

        assertThat(ChoiceText.settings(choice)).contains("--set partitionsPerTopic=1");
    }

    @Test
    void theWinnersFigureIsThatOfItsFreshRuns() throws Exception {
        Choice choice = new PlantedSweep(folder, THREE + "minimize: endToEnd.avgMs\n")
                .choose((run, system) -> takes(system, partitions(run) * (run.repeat() > 3 ? 12 : 10)));

        assertThat(choice.winner().orElseThrow().figure().orElseThrow()).isCloseTo(12, within(0.5));
        assertThat(ChoiceText.answer(choice).get(1)).containsPattern("at 12\\S* ms \\(11\\S* ms over all 6 runs\\)");
    }

    @Test
    void aBetterPointThatBrokeIsNamedAndLeavesTheChoiceOpen() throws Exception {
        Choice choice = new PlantedSweep(folder, FEWEST).choose((run, system) -> {
            takes(system, 10);
            if (partitions(run) == 1) {
                system.close();
            }
        });

        assertThat(standings(choice)).containsExactly(Standing.UNDECIDED, Standing.CHOSEN, Standing.OUTRANKED);
        assertThat(choice.isSettled()).isFalse();
        assertThat(ChoiceText.answer(choice))
                .last()
                .asString()
                .startsWith("Undecided, and perhaps better: partitionsPerTopic=1");
    }

    @Test
    void aPointMustQualifyInEveryCaseAndKeysDecideInTheirOrder() throws Exception {
        Choice choice = new PlantedSweep(folder, OBJECTIVE + """
                sweep: {messageSize: [200, 100], partitionsPerTopic: [1, 2, 3]}
                minimize: partitionsPerTopic
                maximize: messageSize
                repeats: 1
                cases: {usual: , peak: {scale: 2}}
                """)
                .choose((run, system) -> system.capacity = second -> 60 * partitions(run));

        assertThat(ChoiceText.settings(choice)).contains("--set messageSize=200 --set partitionsPerTopic=2");
        assertThat(choice.with(Standing.MISSED))
                .extracting(point -> point.obstacle().orElseThrow().inCase())
                .containsExactly("peak", "peak");
        assertThat(choice.runs()).hasSize(8);
    }

    @Test
    void aFastPointThatLosesMessagesIsOut() throws Exception {
        Choice choice = new PlantedSweep(folder, THREE + "minimize: publish.avgMs\nrepeats: 1")
                .choose((run, system) -> {
                    takes(system, 10 * partitions(run));
                    system.loses = number -> partitions(run) == 1 && number == 7;
                });

        assertThat(ChoiceText.settings(choice)).contains("--set partitionsPerTopic=2");
        assertThat(ChoiceText.points(choice)).contains("partitionsPerTopic=1: failed the delivery check");
    }

    @Test
    void theFrontierLeavesOutWhatIsBeatenInEveryFigure() throws Exception {
        Choice choice = new PlantedSweep(folder, """
                sweep: {messageSize: [100, 200, 300]}
                minimize: endToEnd.avgMs
                frontier: [endToEnd.avgMs, publish.MiBps]
                """)
                .choose((run, system) -> takes(
                        system,
                        Map.of("100", 10, "200", 30, "300", 20).get(run.swept().get("messageSize"))));
        Frontier frontier = Frontier.of(choice);

        assertThat(frontier.figures()).extracting(Goal.Figure::name).containsExactly("endToEnd.avgMs", "publish.MiBps");
        assertThat(frontier.unbeaten(frontier.figures()))
                .extracting(point -> point.point().values().get("messageSize"))
                .containsExactly("100", "300");
    }

    @Test
    void aRateThatWasKeptQualifiesThoughMessagesWereUnderWay() throws Exception {
        Choice choice = new PlantedSweep(
                        folder, FEWEST.replace("endToEnd.p50Ms < 50", "publish.rate >= 50") + "repeats: 1")
                .choose((run, system) -> takes(system, 45));
        assertThat(standings(choice)).containsExactly(Standing.CHOSEN, Standing.OUTRANKED, Standing.OUTRANKED);
    }

    @Test
    void oneRunFarPastTheBoundIsNoConfirmation() throws Exception {
        Choice choice = new PlantedSweep(folder, FEWEST)
                .choose((run, system) -> takes(system, partitions(run) == 1 && run.repeat() == 6 ? 150 : 2));
        assertThat(standings(choice)).containsExactly(Standing.UNDECIDED, Standing.CHOSEN, Standing.OUTRANKED);
    }

    @ParameterizedTest
    @CsvSource({"1, CHOSEN, true", "6, UNDECIDED, false"})
    void aColdRunDoesNotPutAPointBehind(int coldRuns, Standing standing, boolean settled) throws Exception {
        Predicate<Placement> cold = run -> partitions(run) == 1 && run.repeat() <= coldRuns;
        Choice choice = new PlantedSweep(
                        folder, "sweep: {partitionsPerTopic: [1, 2]}\nminimize: endToEnd.avgMs\nrepeats: 2")
                .finding(run ->
                        cold.test(run) ? List.of(Check.warn("warm-up", "").finding(Check.Finding.COLD)) : List.of())
                .choose((run, system) -> takes(system, cold.test(run) ? 40 : 10 * partitions(run)));
        assertThat(choice.with(standing))
                .extracting(point -> ChoiceText.name(choice, point))
                .containsExactly("partitionsPerTopic=1");
        assertThat(choice.isSettled()).isEqualTo(settled);
    }

    @Test
    void aCheckThatFailedOnTheMeasurementLeavesACheaperPointOpen() throws Exception {
        Choice choice = new PlantedSweep(folder, FEWEST + "repeats: 1")
                .finding(run -> partitions(run) == 1 ? List.of(Check.fail("clocks", "")) : List.of())
                .choose((run, system) -> takes(system, 10));
        assertThat(standings(choice)).containsExactly(Standing.UNDECIDED, Standing.CHOSEN, Standing.OUTRANKED);
    }

    @Test
    void aBusyHostDoesNotExcuseALoss() throws Exception {
        Choice choice = new PlantedSweep(folder, FEWEST + "repeats: 1")
                .finding(run -> List.of(Check.warn("host", "").finding(Check.Finding.SHARED_HOST)))
                .choose((run, system) -> system.loses = number -> partitions(run) == 1 && number == 7);
        assertThat(standings(choice)).containsExactly(Standing.MISSED, Standing.CHOSEN, Standing.OUTRANKED);
    }

    @ParameterizedTest
    @CsvSource({"90, NO_WORSE", "400, WORSE"})
    void ciIsToldOfTheChoiceAndNotOfItsLosers(double slowest, RegressionGate.Answer answer) throws Exception {
        List<RunResult> runs = new PlantedSweep(folder, FEWEST + "repeats: 1")
                .choose((run, system) -> takes(system, slowest / partitions(run)))
                .runs();
        assertThat(GateCase.of(Findings.of(runs))).extracting(GateCase::answer).containsExactly(answer);
    }

    @Test
    void aCheaperPointGetsItsRepeatsHoweverManyRunsWentBefore() throws Exception {
        Choice choice = new PlantedSweep(folder, FEWEST.replace("3, 1, 2", "1, 2, 3, 4, 5, 6, 7, 8, 9"))
                .choose((run, system) -> takes(
                        system,
                        partitions(run) < 8
                                ? 35 + 20 * run.repeat()
                                : partitions(run) == 8 && run.repeat() == 1 ? 52 : 30));
        assertThat(ChoiceText.settings(choice)).contains("--set partitionsPerTopic=8");
    }

    private String page(Choice choice) throws Exception {
        HtmlReport.write(folder.resolve("report.html"), Findings.of(choice.runs()));
        return Files.readString(folder.resolve("report.html")).replace("&quot;", "\"");
    }

    @Test
    void thePageDrawsPointsAsTheChoiceJudgedThemAndTheBoundOnItsFrontier() throws Exception {
        Choice choice = new PlantedSweep(
                        folder,
                        THREE + "minimize: endToEnd.avgMs\nrepeats: 1\nfrontier: [endToEnd.p50Ms, publish.p50Ms]")
                .finding(run -> partitions(run) == 1 && run.repeat() == 2
                        ? List.of(Check.warn("generator", "").finding(Check.Finding.GENERATOR_LIMITED))
                        : List.of())
                .choose((run, system) -> takes(system, partitions(run) == 3 ? 200 : 10 * partitions(run)));

        assertThat(ChoiceText.settings(choice)).contains("--set partitionsPerTopic=1");
        assertThat(page(choice))
                .contains(
                        "\"hollow\":false,\"label\":\"chosen\"",
                        "\"hollow\":true,\"label\":\"missed\"",
                        "\"kind\":\"xBound\",\"from\":50")
                .doesNotContain("\"label\":\"not valid\"");
    }

    @Test
    void aPointMeasuredWithoutStampsDoesNotBeatOneWithThem() throws Exception {
        Choice choice = new PlantedSweep(
                        folder, "sweep: {stampMessages: [false, true]}\nminimize: publish.avgMs\nrepeats: 1")
                .choose((run, system) ->
                        takes(system, Boolean.parseBoolean(run.swept().get("stampMessages")) ? 20 : 10));

        assertThat(standings(choice)).containsExactly(Standing.UNDECIDED, Standing.CHOSEN);
        assertThat(ChoiceText.answer(choice)).last().asString().contains("had no stamps");
    }

    @ParameterizedTest
    @CsvSource({"10, NO_WORSE", "20, WORSE"})
    void aGateComparesTheWinnersThoughTheyDiffer(double best, RegressionGate.Answer answer) throws Exception {
        String study = THREE + "minimize: endToEnd.avgMs\nrepeats: 2";
        List<RunResult> base = new PlantedSweep(folder, study)
                .choose((run, system) -> takes(system, partitions(run) == 1 ? 10 : 200))
                .runs();
        List<RunResult> candidate = new PlantedSweep(folder, study, "later")
                .choose((run, system) -> takes(system, partitions(run) == 2 ? best : 200))
                .runs();

        RegressionGate gate = ChoicePair.gate(
                ChoicePair.of(base, candidate),
                base,
                candidate,
                List.of(),
                List.of(new Tolerance(Optional.empty(), 0.05)));

        assertThat(gate.rulings()).extracting(RegressionGate.Ruling::answer).containsExactly(answer);
        assertThat(gate.comparisons().get(0).metric()).isEqualTo("endToEnd.avgMs");
    }

    @Test
    void aTrendFollowsOnlyTheWinner() throws Exception {
        List<RunResult> runs = new PlantedSweep(folder, FEWEST + "repeats: 1")
                .choose((run, system) -> {
                    takes(system, 10);
                    system.capacity = second -> 30 * partitions(run);
                })
                .runs();
        Trends trends = Trends.of(runs, run -> "night", List.of(new Tolerance(Optional.of("endToEnd.p50Ms"), 0.05)));
        assertThat(GateSummary.of(trends, List.of()).cases())
                .extracting(GateCase::answer)
                .containsExactly(RegressionGate.Answer.CANNOT_TELL, RegressionGate.Answer.NO_WORSE);
    }
}
