package io.openmessaging.benchmark.report.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.openmessaging.benchmark.Benchmark;
import io.openmessaging.benchmark.cli.SinkDriver;
import io.openmessaging.benchmark.run.steer.SteerSocket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page of a command that is running, in a process of its own. */
@Tag("long")
class LivePageIT extends InBrowser {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final String RATE = "const figure = liveFigures.get('Rate');";

    @TempDir
    Path work;

    private Process command;

    @AfterEach
    void endCommand() {
        command.destroyForcibly().onExit().join();
    }

    private Path start(String... flags) throws Exception {
        Files.writeString(work.resolve("sink.yaml"), "driverClass: " + SinkDriver.class.getName());
        Files.writeString(
                work.resolve("w.yaml"),
                "{subscriptionsPerTopic: 0, messageSize: 100, producerRate: 200, warmupDuration: 0, testDuration: 10m}");
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Benchmark.class.getName()));
        words.addAll(List.of("-d sink.yaml w.yaml --results out".split(" ")));
        words.addAll(List.of(flags));
        command = new ProcessBuilder(words)
                .directory(work.toFile())
                .redirectErrorStream(true)
                .redirectOutput(work.resolve("output.txt").toFile())
                .start();
        Path page = work.resolve("out/report.html");
        await().atMost(PATIENCE).until(() -> Files.exists(page));
        browser.open(page);
        return page;
    }

    private static void awaitPage(String condition) {
        await().atMost(PATIENCE)
                .until(() -> browser.run("return Boolean(" + condition + ")").asBoolean());
    }

    private static double shownSeconds() throws Exception {
        return browser.run("return liveFigures.get('Rate')?.chart.x.end ?? 0").asDouble();
    }

    private void steer(SteerSocket.Request request) throws IOException {
        assertThat(SteerSocket.ask(work.resolve("out"), request).done()).isTrue();
    }

    @Test
    void itFollowsTheRunHoldsTheReadersPlaceAndBecomesTheReport() throws Exception {
        Path page = start("--objective", "publish.p50Ms < 5000");
        browser.emulate(1200, "screen");
        await().atMost(PATIENCE).until(() -> shownSeconds() >= 3);
        browser.run("document.body.style.paddingBottom = '2000px';" + RATE + "figure.plot.scrollIntoView()");
        browser.drag(400, 700, 120);
        String place = RATE + "return [scrollY, figure.drawn.getOption().xAxis[0].min, ...figure.zoom.range]";
        JsonNode before = browser.run(place);
        steer(new SteerSocket.Request(List.of("producerRate=600"), false));

        // The least of several, since a loaded machine may hold up any one.
        Path samples = work.resolve("out/runs/0001-w-sink/samples.jsonl");
        long quickestMillis = Long.MAX_VALUE;
        for (int i = 0; i < 3; i++) {
            int next = Files.readAllLines(samples).size() + 1;
            await().atMost(PATIENCE).until(() -> Files.readAllLines(samples).size() >= next);
            long from = System.nanoTime();
            await().atMost(PATIENCE).until(() -> shownSeconds() >= next);
            quickestMillis = Math.min(quickestMillis, (System.nanoTime() - from) / 1_000_000);
        }
        assertThat(quickestMillis).isLessThan(3000);
        awaitPage("liveFigures.get('Rate').chart.lines[1].points.at(-1).y === 600");
        awaitPage("document.getElementById('live-objectives').textContent.includes('inside so far')");
        assertThat(browser.run(place)).isEqualTo(before);
        assertThat(before.get(0).asInt()).isPositive();
        assertThat(browser.run("return document.querySelectorAll('.pass, .fail, .verdict').length")
                        .asInt())
                .isZero();
        assertThat(browser.consoleProblems()).isEmpty();

        steer(new SteerSocket.Request(List.of(), true));
        awaitPage("document.getElementById('answer') && document.readyState === 'complete'");
        assertThat(browser.run("return timeZoom(traces.runs).range[0]").asDouble())
                .isEqualTo(before.get(2).asDouble());
        assertThat(browser.run("return document.getElementById('time-charts').getBoundingClientRect().top")
                        .asDouble())
                .isCloseTo(0, within(100.0));
        assertThat(command.waitFor(2, TimeUnit.MINUTES)).isTrue();
        assertThat(work.resolve("out").toFile().list()).doesNotContain("report-live.js", ".steer", "earlier");
        browser.open(page);
        assertThat(browser.requests()).containsExactly(page.toUri().toString());
    }

    @Test
    void itListsTheFinishedRunsAndSaysWhenTheCommandHasBeenKilled() throws Exception {
        Path page = start("--sweep", "testDuration=100ms,10m");
        awaitPage("document.getElementById('live-finished').textContent.includes('1: w on sink')");
        awaitPage("/^Running: measure.* min left/.test(document.getElementById('live-state').textContent)");

        command.destroyForcibly().onExit().join();
        String dead = "document.getElementById('live-state').textContent.startsWith('Not running')";
        awaitPage(dead);
        browser.open(page);
        awaitPage("news && !document.getElementById('live-state').textContent.startsWith('Waiting')");
        assertThat(browser.run("return " + dead).asBoolean()).isTrue();
    }
}
