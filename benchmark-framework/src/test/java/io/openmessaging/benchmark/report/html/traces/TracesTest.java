package io.openmessaging.benchmark.report.html.traces;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Telemetry;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.result.Bottleneck;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Timeline;
import io.openmessaging.benchmark.study.Runs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TracesTest {
    @TempDir
    Path folder;

    @Test
    void theMedianRunIsDrawnAndNotTheColdFirstOne() {
        Traces traces = Traces.of(Findings.of(
                Runs.of("sync").repeats("publish.p99Ms", 90, 5, 6, 4, 7).stream()
                        .map(run -> run.withTimeline(new Timeline(1, Map.of(Names.PUBLISH_RATE, List.of(1.0)))))
                        .toList(),
                List.of(),
                Optional.of("publish.p99Ms")));

        assertThat(traces.runs())
                .filteredOn(Traces.Trace::chosen)
                .extracting(Traces.Trace::name)
                .containsExactly("sync #3");
    }

    @Test
    void noRateFallsAfterTheLoadStopsAndThatTimeIsGrey() throws Exception {
        RunResult run = run("testDuration: 3s");
        assertThat(run.timeline().series().get(Names.PUBLISH_RATE)).last().matches(rate -> rate < 100);
        Traces traces = Traces.of(Findings.of(List.of(run)));

        assertThat(series(traces, Names.PUBLISH_RATE).values())
                .filteredOn(Objects::nonNull)
                .hasSizeGreaterThanOrEqualTo(3)
                .allMatch(rate -> rate.doubleValue() > 450);
        assertThat(traces.runs().get(0).marks())
                .last()
                .isEqualTo(new Traces.Mark(
                        "settling",
                        "unmeasured",
                        Phase.endOf(run.phases()),
                        run.timeline().points()));
    }

    @Test
    void workThatEndsWithinAnIntervalIsDrawnAtItsOwnRate() throws Exception {
        RunResult run = run("testDuration: null", "messageCount: 100");
        Traces.Series series = series(Traces.of(Findings.of(List.of(run))), Names.PUBLISH_RATE);

        assertThat(series.values()).containsOnlyNulls();
        assertThat(series.spans()).singleElement().satisfies(span -> {
            assertThat(span.value().doubleValue()).isBetween(480.0, 520.0);
            assertThat(span.to() - span.from()).isBetween(0.19, 0.21);
        });
    }

    @Test
    void whatLimitedTheRunIsDrawnUnderItsThroughput() throws Exception {
        RunResult run = run("testDuration: 1s");
        Bottleneck network = new Bottleneck(List.of(Bottleneck.Limit.NETWORK), "", List.of());
        Map<String, List<Double>> series = new TreeMap<>();
        Stream.of(
                        Names.PUBLISH_MIBPS,
                        Telemetry.CPU_BUSY + "@a",
                        Telemetry.DISK_WRITE + "@a/sda",
                        Telemetry.NET_BUSY + "@a/eth0")
                .forEach(name -> series.put(name, List.of(1.0)));
        RunResult limited = run.withTimeline(new Timeline(1, series))
                .withPhases(
                        run.phases().stream().map(phase -> phase.with(network)).toList());

        assertThat(Traces.of(Findings.of(List.of(limited))).overTime().get(0).panels())
                .extracting(Panels.Panel::title)
                .containsExactly("Throughput", "Busy network", "Disk writes");
    }

    private RunResult run(String... keys) throws InterruptedException {
        try (Lab lab = new Lab(folder)) {
            lab.probes = false;
            return lab.run(keys);
        }
    }

    private static Traces.Series series(Traces traces, String name) {
        return traces.overTime().stream()
                .flatMap(group -> group.panels().stream())
                .flatMap(panel -> panel.members().stream())
                .filter(member -> member.name().equals(name))
                .map(member -> traces.runs().get(0).series().get(member.id()))
                .findFirst()
                .orElseThrow();
    }
}
