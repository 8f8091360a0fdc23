package io.openmessaging.benchmark.report.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.openmessaging.benchmark.result.RunResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class HtmlReportIT extends InBrowser {
    /** The titles of figures with fewer lines or bars on the screen than they have data for. */
    private static final String UNDRAWN = """
            return [...Figure.all].filter(figure => {
              const colours = figure.shown().map(line => theme().series(line.colour));
              const painted = [...figure.plot.querySelectorAll('path')].filter(path =>
                path.getTotalLength() > 0 && ['stroke', 'fill'].some(part => colours.includes(path.getAttribute(part))));
              return painted.length < Math.max(1, colours.length) || figure.plot.innerHTML.includes('NaN');
            }).map(figure => figure.chart.title);
            """;

    /** Before 6.1, ECharts writes names as HTML in a legend's tooltip, and in its own tooltip of a "lines" series. */
    private static final String MARKUP_BY_ECHARTS = """
            return [...Figure.all].filter(figure => {
              const option = figure.drawn?.getOption();
              return option && (option.legend?.length || option.series.some(series => series.type === 'lines')
                || option.tooltip.some(tooltip => typeof tooltip.formatter !== 'function'));
            }).map(figure => figure.chart.title);
            """;

    @Test
    void everyChartOfOneRunIsDrawn() throws Exception {
        assertDrawn(MadeUpStudies.oneRun(), 11);
        assertThat(chartText()).contains("broker-kill", "rebalance", "warm-up", "knee: 50,000", "99.9%", "MiB/s");
    }

    @Test
    void everyChartOfAComparisonIsDrawn() throws Exception {
        assertDrawn(MadeUpStudies.twoVariants(3), 15);
    }

    @Test
    void everyChartOfASweepIsDrawn() throws Exception {
        assertDrawn(MadeUpStudies.sweep(1), 50);
        assertThat(chartText()).contains("32KiB");
    }

    @Test
    void brokenEmptyAndImportedRunsLeaveNoBlankChart() throws Exception {
        assertDrawn(MadeUpStudies.mixed(), 18);
        assertDrawn(List.of(new MadeUpRun("Kafka").empty().build()), 0);
    }

    @Test
    void namesStayTextInThePageItsTooltipsAndItsExports() throws Exception {
        assertDrawn(MadeUpStudies.markup(), 10);
        dragAcrossFirstTimeChart();

        await().until(() -> browser.run("return document.querySelector('.tip')?.textContent ?? ''")
                .asText()
                .contains(MadeUpStudies.MARKUP));
        assertThat(browser.run("return document.querySelector('h1').textContent")
                        .asText())
                .isEqualTo(MadeUpStudies.MARKUP);
        assertThat(browser.run("return document.querySelectorAll('img').length").asInt())
                .isZero();
        assertThat(browser.run(MARKUP_BY_ECHARTS)).isEmpty();
        assertThat(browser.export("#sweep", "SVG"))
                .contains("&lt;img src=x&gt;")
                .doesNotContain("<img");
        assertThat(browser.export("#sweep", "CSV")).contains("\"'=1+1\"");
        assertThat(browser.export("#time-charts", "PNG"))
                .startsWith("data:image/png")
                .hasSizeGreaterThan(10_000);
        assertThat(browser.consoleProblems()).isEmpty();
    }

    @Test
    void aDragZoomsEveryChartOverTimeAndAnotherRunCanBeAdded() throws Exception {
        browser.open(MadeUpStudies.write(folder.resolve("zoom.html"), MadeUpStudies.twoVariants(2)));
        dragAcrossFirstTimeChart();
        browser.run("document.querySelector('.picker input:not(:checked)').click()");

        JsonNode charts = browser.run("""
                return [...Figure.all].filter(figure => figure.chart.x.scale === 'time')
                  .map(figure => ({from: figure.drawn.getOption().xAxis[0].min, lines: figure.chart.lines.length}));
                """);
        assertThat(charts).hasSize(6).allSatisfy(chart -> {
            assertThat(chart.get("from").asDouble()).isBetween(10.0, 35.0);
            assertThat(chart.get("lines").asInt()).isEqualTo(3);
        });
    }

    @Test
    void aBlankChartAnErrorAndARequestWouldBeNoticed() throws Exception {
        Path page = MadeUpStudies.write(folder.resolve("planted.html"), MadeUpStudies.oneRun());
        Files.writeString(
                page,
                Files.readString(page)
                        .replaceFirst("<meta http-equiv[^>]*>", "")
                        .replace("<footer", "<img src=\"missing.png\"><footer"));
        browser.open(page);
        browser.run("[...Figure.all][0].drawn.clear()");

        assertThat(browser.run(UNDRAWN)).hasSize(1);
        assertThat(browser.consoleProblems()).isNotEmpty();
        assertThat(browser.requests()).anyMatch(address -> address.endsWith("missing.png"));
    }

    private static void assertDrawn(List<RunResult> runs, int leastCharts) throws Exception {
        Path page = MadeUpStudies.write(Files.createTempFile(folder, "report", ".html"), runs);
        browser.open(page);
        browser.openFolds();
        assertThat(browser.consoleProblems()).isEmpty();
        assertThat(browser.run(UNDRAWN)).isEmpty();
        assertThat(browser.run("""
                return [...document.querySelectorAll('details')]
                  .filter(fold => fold.textContent.trim() === fold.firstChild.textContent.trim()).map(fold => fold.textContent);
                """)).as("folds that open empty").isEmpty();
        assertThat(browser.run("return Figure.all.size").asInt())
                .isGreaterThanOrEqualTo(leastCharts)
                .isEqualTo(browser.run("return document.querySelectorAll('figure').length")
                        .asInt());
        assertThat(browser.requests()).containsExactly(page.toUri().toString());
    }

    private static String chartText() throws Exception {
        return browser.run("return [...document.querySelectorAll('svg text')].map(text => text.textContent).join('|')")
                .asText();
    }

    private static void dragAcrossFirstTimeChart() throws Exception {
        browser.run("document.querySelector('#time-charts .plot').scrollIntoView()");
        browser.drag(400, 700, 120);
    }
}
