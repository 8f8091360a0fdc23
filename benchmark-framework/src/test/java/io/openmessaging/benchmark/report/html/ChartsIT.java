package io.openmessaging.benchmark.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a reader does with the charts, by mouse and keyboard, on a phone and on paper. */
class ChartsIT extends InBrowser {
    private static final String FIRST =
            "const figure = [...Figure.all].find(each => each.node.matches('#time-charts figure') && each.node.isConnected);";

    @Test
    void aDragPastTheEdgeZoomsAndTheCsvHoldsThatStretchWithItsPhases() throws Exception {
        open(1280, MadeUpStudies.oneRun());
        first("figure.plot.scrollIntoView()");
        browser.drag(500, 1270, 100);

        assertThat(first("return figure.zoom.range[1]").asDouble()).isEqualTo(70);
        assertThat(browser.export("#time-charts", "CSV"))
                .contains("\"phase\",\"event\"", "\"measure\",\"broker-kill\"", ",69.5,")
                .doesNotContain("warm-up", ",15.5,");
    }

    @Test
    void choosingARunKeepsTheSeriesAndTheHiddenLinesAndAReloadKeepsTheTheme() throws Exception {
        open(1280, MadeUpStudies.twoVariants(2));
        first("""
                const select = figure.node.querySelector('select');
                select.selectedIndex = 1;
                select.onchange();
                figure.legend.querySelector('button').click();
                document.querySelector('.picker input:not(:checked)').click();
                document.getElementById('theme').click();
                """);

        assertThat(first("return [figure.chart.title, figure.chart.lines.length, figure.shown().length].join()")
                        .asText())
                .isEqualTo("Consume throughput,3,2");
        open(1280, MadeUpStudies.twoVariants(2));
        assertThat(browser.run("const kept = root.className; localStorage.clear(); return kept")
                        .asText())
                .isEqualTo("dark");
    }

    @Test
    void theKeyboardReadsZoomsAndHidesLines() throws Exception {
        open(1280, MadeUpStudies.oneRun());
        first("figure.node.querySelector('button:last-child').focus()");

        browser.press(Browser.TAB, Browser.RIGHT, Browser.RIGHT, "+");
        assertThat(first("return figure.readout.textContent").asText()).containsPattern("publish at 0:01.5: \\d");
        assertThat(first("return figure.zoom.range.join()").asText()).isEqualTo("0,35");

        browser.press(Browser.ESCAPE, Browser.TAB, Browser.ENTER);
        assertThat(first("return [figure.zoom.range, document.activeElement.textContent, figure.shown().length].join()")
                        .asText())
                .isEqualTo(",publish,1");
    }

    @Test
    void noTwoRunsLookAlike() throws Exception {
        open(
                1280,
                IntStream.range(0, 10)
                        .mapToObj(i -> new MadeUpRun("system-" + i).size(3, 0).repeated(2))
                        .flatMap(List::stream)
                        .toList());
        browser.run("traces.runs.forEach(run => chosenRuns.add(run)); showTraces()");

        assertThat(first(
                                "return new Set([...figure.legend.querySelectorAll('.swatch')].map(swatch => swatch.innerHTML)).size")
                        .asInt())
                .isEqualTo(20);
    }

    @Test
    void aChartHasThePhasesAndFaultsOfTheRunsOnItFromTheirMeasuredTime() throws Exception {
        open(
                1280,
                List.of(
                        new MadeUpRun("a")
                                .warmUp(30)
                                .overlay("broker-kill", 40, 20)
                                .build(),
                        new MadeUpRun("b").size(40, 2).build()));
        String marks =
                "return chartMarks(figure.chart, figure.shown(), figure.range(), 1000).marks.map(mark => `${mark.tag} ${mark.from} ${mark.to}`).join()";

        assertThat(first(marks).asText()).isEqualTo("warm-up -30 0,measure 0 60,broker-kill 10 30");
        assertThat(first("return figure.note.textContent").asText()).isEqualTo("The phases are those of a.");
        first("figure.legend.querySelector('button').click()");
        assertThat(first(marks).asText()).isEqualTo("warm-up -10 0,measure 0 40");
    }

    @Test
    void aFaultsNameStartsAtItsLineAndNeverReachesTheNext() throws Exception {
        List<RunResult> runs = List.of(new MadeUpRun("a")
                .overlay("first-kill", 20, 20)
                .overlay("second-kill", 28, 20)
                .build());
        open(1280, runs);
        assertThat(first("""
                const label = [...figure.plot.querySelectorAll('text')].find(text => text.textContent === 'first-kill');
                return label.getBoundingClientRect().left - figure.plot.getBoundingClientRect().left - figure.drawn.convertToPixel({xAxisIndex: 0}, 20);
                """).asDouble()).isBetween(-3.0, 3.0);

        open(390, runs);
        assertThat(first("return figure.plot.textContent").asText()).doesNotContain("kill");
        assertThat(first("return figure.note.textContent").asText())
                .isEqualTo("1: first-kill at 0:20. 2: second-kill at 0:28.");
    }

    @Test
    void eachWorkloadHasItsOwnChartsAndThoseWithAFaultAreOpen() throws Exception {
        open(
                1280,
                IntStream.range(0, 8)
                        .mapToObj(i -> i == 6
                                ? new MadeUpRun("tiered").workload("outage").overlay("store-down", 20, 5)
                                : new MadeUpRun("tiered").workload("test-" + i))
                        .map(MadeUpRun::build)
                        .toList());

        assertThat(browser.run(
                                "return [...document.querySelectorAll('#time-charts > [open] > summary')].map(name => name.textContent).join()")
                        .asText())
                .isEqualTo("outage");
        assertThat(first("return figure.plot.textContent").asText()).contains("store-down");
    }

    @Test
    void aPhoneLosesNoNameBreaksNoNumberAndShowsThroughputWithItsCause() throws Exception {
        String name = "kafka-with-a-very-long-name, producerConfig.compression.type=";
        String finding = "Only 40% of what was read came from the store, so this is not a cold read.";
        open(
                390,
                MadeUpStudies.join(
                        new MadeUpRun(name + "lz4")
                                .check(Check.warn("remote-reads", finding))
                                .repeated(3),
                        new MadeUpRun(name + "zstd").medianMs(6).repeated(3)));

        assertThat(browser.run("return document.querySelector('#comparison .plot').textContent")
                        .asText())
                .contains("lz4", "zstd");
        assertThat(browser.run("return document.querySelector('#checks .sentence').clientWidth")
                        .asInt())
                .isGreaterThan(300);
        assertThat(first("return figure.node.nextSibling.textContent").asText()).startsWith("Disk writes");
        assertThat(first(
                                "return figure.node.nextSibling.getBoundingClientRect().bottom - figure.node.getBoundingClientRect().top")
                        .asInt())
                .isLessThan(844);
        assertThat(browser.run("""
                return [...document.querySelectorAll('td.number')].filter(cell => {
                  const text = document.createRange();
                  text.selectNodeContents(cell);
                  return new Set([...text.getClientRects()].map(box => box.top)).size > 1;
                }).map(cell => cell.textContent);
                """)).isEmpty();
        assertThat(browser.run("return root.scrollWidth - root.clientWidth").asInt())
                .isZero();
    }

    @Test
    void paperHoldsEveryChartAndTableInTheLightTheme() throws Exception {
        open(1280, MadeUpStudies.oneRun());
        browser.run("dark = true; restyle(); dispatchEvent(new Event('beforeprint'))");
        browser.emulate(700, "print");

        assertThat(browser.run("return root.className").asText()).isEqualTo("printing");
        assertThat(browser.run("""
                return [...document.querySelectorAll('table, .plot svg')]
                  .filter(part => part.checkVisibility() && part.getBoundingClientRect().right > 701).map(part => part.textContent);
                """)).isEmpty();
    }

    @Test
    void everyStreamAndGroupHasARowAndALineAndManyOpenOnAFew() throws Exception {
        String streams = IntStream.range(0, 20)
                .mapToObj(i -> "s" + i + ": {producerRate: " + (1 + i)
                        + (i == 1 ? ", groups: {billing: {consumers: 1}, audit: {consumers: 1}}}" : "}"))
                .collect(Collectors.joining(", ", "streams: {", "}"));
        try (Lab lab = new Lab(Files.createDirectory(folder.resolve("streams")))) {
            lab.probes = false;
            open(390, List.of(lab.run(streams, "testDuration: 2s")));
        }

        JsonNode tables = browser.run(
                "return [...document.querySelectorAll('#streams-and-groups tbody')].map(body => [...body.rows].map(row => row.cells[0].textContent))");
        assertThat(tables.get(0)).hasSize(8);
        assertThat(tables.get(1))
                .extracting(JsonNode::asText)
                .hasSize(22)
                .startsWith("s0", "s1", "s1/audit", "s1/billing", "s2");
        JsonNode rates = browser.run("""
                const figure = [...Figure.all].find(each => each.chart.title === 'Publish rate' && each.chart.lines.length === 20);
                return figure.shown().map(line => line.name);
                """);
        assertThat(rates).extracting(JsonNode::asText).hasSize(8).startsWith("s19", "s18");
    }

    private static void open(int width, List<RunResult> runs) throws Exception {
        browser.emulate(width, "screen");
        browser.open(MadeUpStudies.write(folder.resolve("report.html"), runs));
        assertThat(browser.consoleProblems()).isEmpty();
    }

    /** Runs a script in which {@code figure} is the first chart over time. */
    private static JsonNode first(String script) throws Exception {
        return browser.run(FIRST + script);
    }
}
