package io.openmessaging.benchmark.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.planted.PlantedDriver;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.result.Bottleneck;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Observed;
import io.openmessaging.benchmark.spi.Probe;
import io.openmessaging.benchmark.study.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportTest {
    @TempDir
    Path folder;

    private String page(List<RunResult> runs) throws IOException {
        return Files.readString(MadeUpStudies.write(folder.resolve("report.html"), runs));
    }

    @Test
    void theLeadSaysWhatLimitsTheAnswer() throws IOException {
        assertThat(page(MadeUpStudies.mixed()))
                .contains(
                        "Closed loop in 1 of 5 runs",
                        "shared one machine",
                        "latencies in 1 of 5 runs",
                        "outage failed; its figures are not a result",
                        "2 of 5 runs have no checks");
    }

    @Test
    void aDriversMetricIsShownWithItsWords() throws Exception {
        try (Lab lab = new Lab(folder)) {
            lab.driver = CountingDriver.class;
            assertThat(page(List.of(lab.run("testDuration: 2s"))))
                    .containsPattern("queue.added.perSecond: [^\"]*entries added")
                    .contains(">entries added<");
        }
    }

    @Test
    void eachWorkerHasItsOwnFigures() throws Exception {
        try (Lab lab = new Lab(folder)) {
            lab.probes = false;
            lab.workers = 4;
            assertThat(page(List.of(lab.run("testDuration: 2s", "producersPerTopic: 2"))))
                    .containsSubsequence(
                            "<h2>Workers",
                            "Publish rate",
                            ">worker-0<",
                            ">250<",
                            ">worker-1<",
                            ">250<",
                            ">worker-2<",
                            "<h2>Runs");
        }
    }

    @Test
    void aSweepLeadsWithTheFigureThatItMoved() throws Exception {
        List<RunResult> runs = Stream.of(1.0, 0.5, 0.2)
                .map(ratio -> new MadeUpRun("Kafka")
                        .swept("codec", "codec-" + ratio)
                        .compression(ratio)
                        .build())
                .toList();

        assertThat(page(runs))
                .containsSubsequence("<h2>Sweep", "Compression ratio against codec", "More figures against codec");
    }

    /** Declares a metric. */
    public static final class CountingDriver extends PlantedDriver implements Observed {
        @Override
        public List<Probe> probes(List<String> topics, boolean lead) {
            return List.of(new Probe() {
                @Override
                public String name() {
                    return "queue";
                }

                @Override
                public void sample(MetricSink sink) {
                    sink.count(Metric.of("queue.added", "entries", Metric.Better.HIGHER, "entries added"), 1);
                }
            });
        }
    }

    @Test
    void onlyPercentilesWithTooFewSamplesAreMarked() {
        Map<String, Double> summary = Map.of("a.count@x", 1000.0, "a.p99Ms@x", 1.0, "a.p999Ms@x", 2.0);
        assertThat(Table.figureCells().cell("a.p99Ms@x", summary)).isEqualTo("1.00");
        assertThat(Table.figureCells().cell("a.p999Ms@x", summary)).isEqualTo("2.00*");
    }

    @Test
    void theLeadNamesTheRealLoadAndTheBottleneck() throws IOException {
        RunResult run = new MadeUpRun("Kafka").build();
        Bottleneck found =
                new Bottleneck(List.of(Bottleneck.Limit.NETWORK), "limited by the network", List.of("<b>: CPU 33%"));
        assertThat(page(List.of(run.withPhases(
                        run.phases().stream().map(phase -> phase.with(found)).toList()))))
                .contains(
                        "1024-byte messages",
                        "target 50,000 a second",
                        "measured for 1m",
                        "Bottleneck of Kafka: limited by the network",
                        "&lt;b&gt;: CPU 33%");
    }

    @Test
    void aPairGetsIntervalsForItsOtherLatenciesAndItsCpu() throws IOException {
        List<RunResult> runs = Runs.both(
                Runs.of("tcp").repeats("broker.cpuNsPerMessage", 100, 101, 102),
                Runs.of("smc").repeats("broker.cpuNsPerMessage", 50, 50, 52));
        assertThat(page(runs)).containsSubsequence("Latency and CPU", "broker.cpuNsPerMessage", "0.50");
    }

    @Test
    void noResultsStillMakeAPage() throws IOException {
        assertThat(page(List.of())).contains("There are no results.");
    }

    @Test
    void theCommandIsQuotedForAShell() {
        assertThat(Text.command(List.of("--label", "a=$(b) 'c'", "w.yaml")))
                .isEqualTo("bin/benchmark --label 'a=$(b) '\\''c'\\''' w.yaml");
    }
}
