package io.openmessaging.benchmark.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.check.Checks;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.planted.PlantedDriver;
import io.openmessaging.benchmark.result.RunFiles;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Evidence;
import io.openmessaging.benchmark.spi.Judges;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.MetricSink;
import io.openmessaging.benchmark.spi.Observed;
import io.openmessaging.benchmark.spi.Probe;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a driver declares and sees, through the real engine and back from {@code run.json}. */
class SavedMeaningTest {
    private static RunResult played;
    private static RunResult saved;

    @BeforeAll
    static void run(@TempDir Path folder) throws Exception {
        try (Lab lab = new Lab(folder)) {
            lab.driver = Driver.class;
            played = lab.run("testDuration: 3s");
        }
        saved = RunFiles.read(folder.resolve(RunFiles.RESULT));
    }

    @Test
    void derivedFiguresInheritTheDeclaration() {
        assertThat(saved.summary()).containsKeys("copy.MiBps@disk-1", "sync.p99Ms");
        assertThat(saved.metric("copy.MiBps@disk-1"))
                .isEqualTo(Metric.of("copy.MiBps@disk-1", "MiB/s", Metric.Better.HIGHER, "copy throughput"));
        assertThat(saved.metric("sync.p99Ms")).isEqualTo(Metric.latency("sync.p99Ms", "p99 time to sync"));
    }

    @Test
    void onlyAnUndeclaredMetricIsWithoutMeaning() {
        assertThat(saved.units().keySet().stream()
                        .filter(figure -> saved.declarations().find(figure).isEmpty()))
                .containsExactly("plain.waitMs", "plain.waitMs.max");
        assertThat(saved.metric("plain.waitMs"))
                .isEqualTo(Metric.of("plain.waitMs", "ms", Metric.Better.NEITHER, "plain.waitMs"));
    }

    @Test
    void everyCheckIsJudgedAgainFromTheFile() {
        assertThat(played.checks()).contains(Check.fail("copies", "2 of 1500"));
        assertThat(Checks.of(saved.withChecks(List.of()))).isEqualTo(played.checks());
    }

    @Test
    void aProbeThatAsksForTheSummaryStillGetsIt() {
        assertThat(saved.checks()).contains(Check.pass("plain", "7.0"));
    }

    public record Copies(long lost) {}

    public static final class Driver extends PlantedDriver implements Observed, Judges {
        @Override
        public List<Probe> probes(List<String> topics, boolean lead) {
            return List.of(new Declaring(), new Plain());
        }

        @Override
        public List<Check> judge(Evidence evidence, Map<String, Double> summary) {
            return evidence.as("copies", Copies.class).stream()
                    .map(seen -> Check.fail("copies", seen.lost() + " of " + Math.round(summary.get("publish.sent"))))
                    .toList();
        }
    }

    private static final class Declaring implements Probe {
        @Override
        public String name() {
            return "declaring";
        }

        @Override
        public void sample(MetricSink sink) {
            sink.count(
                    Metric.of("copy.bytes", "B", Metric.Better.HIGHER, "copy").at("disk-1"), (long) Figures.MIB);
            sink.time(Metric.latency("sync", "time to sync"), 1_000_000);
        }

        @Override
        public List<Evidence> evidence() {
            return List.of(Evidence.of("copies", new Copies(2)));
        }
    }

    private static final class Plain implements Probe {
        @Override
        public String name() {
            return "plain";
        }

        @Override
        public void sample(MetricSink sink) {
            sink.gauge("plain.waitMs", "ms", 7);
        }

        @Override
        public List<Check> checks(Map<String, Double> summary) {
            return List.of(Check.pass("plain", String.valueOf(summary.get("plain.waitMs"))));
        }
    }
}
