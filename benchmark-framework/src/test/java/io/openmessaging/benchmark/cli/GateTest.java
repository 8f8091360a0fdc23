package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.study.Runs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

class GateTest {
    private static final String P99 = "endToEnd.p99Ms";
    private static final String ODD_NAME = "a<b>&\"|\u0001*";

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    @TempDir
    Path folder;

    @BeforeEach
    void saveResults() throws IOException {
        save("base", Runs.of(ODD_NAME).figure("publish.rate", 1000), 10);
        save("slower", Runs.of(ODD_NAME).figure("publish.rate", 1000), 11.5);
        save("bounded", Runs.of(ODD_NAME).workload("objectives", List.of(P99 + " < 9")), 10);
    }

    private void save(String name, Runs runs, double ms) throws IOException {
        Runs.save(folder.resolve(name), runs.study(name).repeats(P99, ms * 0.999, ms, ms * 1.001));
    }

    private int run(String command) {
        PrintStream out = new PrintStream(printed, true, StandardCharsets.UTF_8);
        return new CommandLine(new Shell(out, out, folder, false)).run(command.split(" "));
    }

    private String output() {
        return printed.toString(StandardCharsets.UTF_8);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            base slower --metric endToEnd.p99Ms=20% --metric publish.rate=1%; 0; 97.5% interval
            base slower --metric endToEnd.p99Ms --metric publish.rate=20%; 3; does not keep endToEnd.p99Ms within 5%.
            base slower; 3; within 5%: 15% higher, ratio 1.15
            base bounded; 3; does not keep endToEnd.p99Ms < 9.
            base slower --metric endToEnd.p99Ms=20; 2; such as 5%
            base slower --metric publish.rate --metric publish.rate=2%; 2; twice
            .; 4; a trend needs 6 results
            """)
    void eachFigureAndObjectiveIsHeldToItsOwnBound(String arguments, int status, String message) {
        assertThat(run("compare " + arguments)).as(this::output).isEqualTo(status);
        assertThat(output()).contains(message);
    }

    @Test
    void theFilesForCiKeepNamesAsTextAndReplaceNothingOfOthers() throws Exception {
        String command = "compare base slower --metric endToEnd.p99Ms --metric publish.rate --results ci";
        assertThat(List.of(run(command), run(command))).containsExactly(3, 3);

        Element suite = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("ci/gate.xml").toFile())
                .getDocumentElement();
        Element failed = (Element) suite.getElementsByTagName("failure").item(0).getParentNode();
        assertThat(List.of(suite.getAttribute("tests"), suite.getAttribute("failures")))
                .containsExactly("2", "1");
        assertThat(failed.getAttribute("classname")).isEqualTo("candidate a<b>&\"| *");
        assertThat(folder.resolve("ci/gate.md")).content().contains("| failed | candidate a\\<b\\>\\&\"\\| \\* |");

        Files.writeString(folder.resolve("ci/gate.md"), "mine");
        assertThat(run(command)).isEqualTo(2);
        assertThat(folder.resolve("ci/gate.md")).hasContent("mine");
    }

    @Test
    void thirtyNightsNameTheFolderAtWhichAFigureChanged() throws IOException {
        Random random = new Random(1);
        for (int night = 1; night <= 30; night++) {
            Runs runs = Runs.of("a").workload("partitionsPerTopic", night < 18 ? 4 : 8);
            save(
                    String.format(Locale.ROOT, "nightly/day-%02d", night),
                    night == 5 ? runs.check(Check.fail("delivery", "lost")) : runs,
                    (night < 18 ? 10 : 12) * Math.exp(0.03 * random.nextGaussian()));
        }

        assertThat(run("compare nightly --results ci")).as(this::output).isEqualTo(3);
        assertThat(output())
                .containsPattern("rose \\d\\d% at day-18")
                .contains("partitionsPerTopic: 4 -> 8", "left out: day-05");
        assertThat(folder.resolve("ci/trend.html")).content().contains("at day-18", "Outcome", "fail<");
    }

    @Test
    void eachOfANightsCommandsIsFollowed() throws IOException {
        for (int night = 10; night < 20; night++) {
            save("nightly/" + night + "-a", Runs.of("a"), night < 16 ? 10 : 15);
            save("nightly/" + night + "-b", Runs.of("b"), 10);
        }
        assertThat(run("compare nightly")).as(this::output).isEqualTo(3);
        assertThat(output()).contains("rose 50% at 16-a");
    }

    @Test
    void aNightThatWasCutShortDoesNotPass() throws IOException {
        for (int night = 10; night < 18; night++) {
            saveNight(
                    night,
                    Runs.both(
                            Runs.of("a").study("" + night).repeats(P99, 10),
                            Runs.of("b").study("" + night).repeats(P99, 10)));
        }
        assertThat(run("compare nightly")).as(this::output).isZero();
        assertThat(output()).contains("Passed: no change for the worse was found");

        saveNight(18, Runs.of("a").study("18").repeats(P99, 10));
        assertThat(run("compare nightly")).as(this::output).isEqualTo(4);
        assertThat(output()).contains("last ran in 17");

        saveNight(19, Runs.of("a").study("19").repeats(P99, 10));
        assertThat(run("compare nightly")).as(this::output).isZero();

        saveNight(
                20,
                Runs.both(
                        Runs.of("a").study("20").repeats(P99, 10),
                        List.of(Runs.of("a")
                                .study("20")
                                .ended(Status.INTERRUPTED, "killed")
                                .run(2))));
        assertThat(run("compare nightly")).as(this::output).isEqualTo(4);
    }

    private void saveNight(int night, List<RunResult> runs) throws IOException {
        Runs.save(folder.resolve("nightly/" + night), runs);
    }

    @Test
    void aPassIsNotFollowedByACallForMoreRepeats() throws IOException {
        save("same", Runs.of(ODD_NAME).figure("publish.rate", 1000), 10);

        assertThat(run("compare base same --results ci")).as(this::output).isZero();
        assertThat(List.of(output(), Files.readString(folder.resolve("ci/gate.md"))))
                .allSatisfy(text ->
                        assertThat(text).contains("no clear change").doesNotContain("No verdict", "inconclusive"));
    }
}
