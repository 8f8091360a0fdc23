package io.openmessaging.benchmark.report.omb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.metrics.Tally;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.report.terminal.Listeners;
import io.openmessaging.benchmark.report.terminal.Logging;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.study.Runs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

public class OmbViewTest {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final Runs runs = Runs.of("Kafka").workload("name", "a / b").workload("testDuration", "1m");

    @TempDir
    Path folder;

    @BeforeEach
    void captureTheLog() {
        Logging.start(new PrintStream(printed, true, StandardCharsets.UTF_8), false);
    }

    /** One second of 1,024 messages of 1 KiB. Our own latencies are far from OMB's, to show a mix-up. */
    public static Interval second(long serviceMicros) {
        Metrics metrics = new Metrics();
        for (String side : List.of("publish", "consume")) {
            metrics.count(side + ".messages", "messages", 1024);
            metrics.count(side + ".bytes", "bytes", 1 << 20);
        }
        metrics.gauge(Names.BACKLOG, "messages", 1250);
        metrics.time(Names.SERVICE, serviceMicros * 1000);
        metrics.time(Names.LATENESS, 60_000);
        metrics.time(Names.END_TO_END_BY_TIMESTAMP, 2_000_000);
        metrics.time(Names.PUBLISH, 700_000_000);
        metrics.time(Names.END_TO_END, 800_000_000);
        return Interval.merge(0, Map.of("local", new Snapshot(0, 999_900_000L, metrics, List.of(), false, 0)));
    }

    private static void phase(RunListener view, PhaseKind kind, int seconds, long serviceMicros) {
        view.phaseStarted(kind, Duration.ofSeconds(seconds));
        for (int i = 0; i < seconds; i++) {
            view.interval(second(serviceMicros), 0);
        }
        view.phaseEnded(Phase.of(kind, 0, seconds, 1024.0, Map.of()));
    }

    private void run(OmbFiles files) {
        RunListener view = Listeners.of(new OmbView(files));
        view.runStarted(runs.spec(1), folder);
        phase(view, PhaseKind.WARM_UP, 60, 100);
        phase(view, PhaseKind.MEASURE, 25, 900);
        view.settling(second(2000));
        view.runEnded(runs.run(1));
    }

    private List<String> messages() {
        return printed.toString(StandardCharsets.UTF_8)
                .lines()
                .map(line -> line.replaceFirst("^\\d\\d:\\d\\d:\\d\\d\\.\\d{3} \\[.*?] ", ""))
                .toList();
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    @Test
    void logLinesAreOmbsToTheSpace() {
        run(OmbFiles.in(folder));
        assertThat(messages())
                .containsSubsequence(
                        "INFO Benchmark - --------------- WORKLOAD : a / b --- DRIVER : Kafka---------------",
                        "INFO WorkloadGenerator - ----- Starting warm-up traffic (1m) ------",
                        "INFO WorkloadGenerator - ----- Starting benchmark traffic (1m)------",
                        "INFO WorkloadGenerator - Pub rate  1024.1 msg/s /  1.0 MB/s | Pub err     0.0 err/s | Cons rate  1024.1 msg/s /  1.0 MB/s"
                                + " | Backlog:  1.2 K | Pub Latency (ms) avg:  0.9 - 50%:  0.9 - 99%:  0.9 - 99.9%:  0.9 - Max:  0.9"
                                + " | Pub Delay Latency (us) avg: 60.0 - 50%: 60.0 - 99%: 60.0 - 99.9%: 60.0 - Max: 60.0",
                        "INFO WorkloadGenerator - ----- Aggregated Pub Latency (ms) avg:  0.9 - 50%:  0.9 - 95%:  0.9 - 99%:  2.0 - 99.9%:  2.0 - 99.99%:  2.0 - Max:  2.0"
                                + " | Pub Delay (us)  avg: 60.0 - 50%: 60.0 - 95%: 60.0 - 99%: 60.0 - 99.9%: 60.0 - 99.99%: 60.0 - Max: 60.0");
        assertThat(messages()).filteredOn(line -> line.contains("Aggregated")).hasSize(2);
        assertThat(messages()).filteredOn(line -> line.contains("Pub rate")).hasSize(9);
    }

    @Test
    void theJsonHasTheFieldsOrderAndTypesOfARealOmbResult() throws IOException {
        run(OmbFiles.in(folder));
        assertThat(files().get(0).getFileName().toString()).matches("a_b-Kafka-\\d{4}(-\\d\\d){5}\\.json");
        JsonNode ours = new ObjectMapper().readTree(files().get(0).toFile());
        assertThat(shape(ours))
                .hasSize(62)
                .isEqualTo(shape(new ObjectMapper()
                        .readTree(
                                getClass().getResourceAsStream("/io/openmessaging/benchmark/report/omb-result.json"))));
        assertThat(ours.path("publishRate"))
                .hasSize(3)
                .allSatisfy(rate -> assertThat(rate.asDouble()).isCloseTo(1024.1, within(0.1)));
        assertThat(ours.path("aggregatedPublishLatencyQuantiles").toString())
                .isEqualTo("{\"96.15384615384616\":0.9,\"100.0\":2.0}");
        assertThat(ours.path("aggregatedEndToEndLatencyMax").asDouble()).isEqualTo(2.0);
    }

    private static List<String> shape(JsonNode result) {
        return result.propertyStream()
                .map(field -> field.getKey() + " " + field.getValue().getNodeType() + " "
                        + field.getValue()
                                .valueStream()
                                .findFirst()
                                .orElse(field.getValue())
                                .isDouble())
                .toList();
    }

    @Test
    void noResultOverwritesAnother() throws IOException {
        OmbFiles named = OmbFiles.named(folder.resolve("out.json"));
        for (int i = 0; i < 3; i++) {
            run(named);
        }
        assertThat(files())
                .hasSize(3)
                .contains(folder.resolve("out.json"))
                .allSatisfy(file -> assertThat(file).isNotEmptyFile());
    }

    @Test
    void aRunThatBreaksWhileDrainingKeepsItsSamplesAndClaimsNoDrain() throws IOException {
        OmbView view = new OmbView(OmbFiles.in(folder));
        view.runStarted(runs.spec(1), folder);
        phase(view, PhaseKind.BUILD, 14, 900);
        phase(view, PhaseKind.DRAIN, 3, 900);
        view.runEnded(runs.ended(Status.FAILED, "broker gone").run(1));
        assertThat(new ObjectMapper().readTree(files().get(0).toFile()).path("backlog"))
                .hasSize(2);
        assertThat(messages())
                .noneMatch(line -> line.contains("Completed backlog draining"))
                .contains(
                        "INFO WorkloadGenerator - --- Completed backlog build in 14.0 s ---",
                        "ERROR Benchmark - Failed to run the workload 'a / b' for driver 'Kafka'");
    }

    @Test
    void aRunThatMeasuredNothingWritesNoJson() throws IOException {
        OmbView view = new OmbView(OmbFiles.in(folder));
        view.runStarted(runs.spec(1), folder);
        phase(view, PhaseKind.WARM_UP, 3, 900);
        view.runEnded(runs.ended(Status.INTERRUPTED, null).run(1));
        assertThat(files()).isEmpty();
    }

    @Test
    void theCsvHasExactFiguresAndNamesWhatItSkips() throws IOException {
        Path omb = Files.createDirectory(folder.resolve("omb"));
        Files.copy(
                getClass().getResourceAsStream("/io/openmessaging/benchmark/report/omb-result.json"),
                omb.resolve("real.json"));
        Files.writeString(omb.resolve("cut.json"), "{\"publishRate\": [1,");
        Files.writeString(omb.resolve("other.json"), "[]");
        assertThat(Files.readAllLines(OmbCsv.export(folder, folder)))
                .containsExactly(
                        "topics,partitions,message-size,producers-per-topic,consumers-per-topic,prod-rate-min,prod-rate-avg,prod-rate-std-dev,prod-rate-max,con-rate-min,con-rate-avg,con-rate-std-dev,con-rate-max,",
                        "1,4,1024,1,1,299,525,153.73,733,295,524,159.42,746");
        assertThat(String.join("\n", messages())).contains("cut.json", "other.json");
    }

    @Test
    void clientsLogOnlyToTheFileAndSecretsToNeither() throws IOException {
        new OmbView(OmbFiles.in(folder))
                .runStarted(
                        runs.driver("commonConfig", "ssl.key.password=hunter22").spec(1), folder);
        LoggerFactory.getLogger("org.apache.kafka.Client")
                .warn("early hunter22", new IllegalStateException("also hunter22"));
        Logging.toFile(folder.resolve("50% (2)/benchmark.log"));
        LoggerFactory.getLogger(Logging.BENCHMARK).error("shown hunter22", new IllegalStateException("trace"));
        assertThat(folder.resolve("50% (2)/benchmark.log"))
                .content()
                .contains("early ***", "also ***", "\tat ")
                .doesNotContain("hunter22");
        assertThat(String.join("\n", messages())).contains("shown ***").doesNotContain("early", "trace", "hunter22");
    }

    @Test
    void ombsConsumeRateStillCountsDuplicates() throws Exception {
        Tally window = new Tally();
        try (Lab lab = new Lab(folder)) {
            lab.system.duplicates = number -> true;
            lab.listener = new RunListener() {
                @Override
                public void interval(Interval interval, double progress) {
                    window.add(interval);
                }
            };
            lab.run("testDuration: 1s", "messageSize: 10486");
        }

        assertThat(OmbLines.periodic(window, 0)).contains("Cons rate  1000.0 msg/s / 10.0 MB/s");
    }
}
