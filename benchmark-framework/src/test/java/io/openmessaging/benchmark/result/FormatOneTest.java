package io.openmessaging.benchmark.result;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.openmessaging.benchmark.check.Checks;
import io.openmessaging.benchmark.result.fault.Disturbance;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files are runs on an embedded broker, as the release that wrote format 1 saved them. */
class FormatOneTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @ParameterizedTest
    @ValueSource(strings = {"backlog", "fault"})
    void everyFigureAndVerdictComesOutAsItWasSaved(String name) throws Exception {
        JsonNode saved = JSON.readTree(file(name).toFile());
        JsonNode read = JSON.readTree(JSON.writeValueAsString(RunFiles.read(file(name))));

        read.path("phases").forEach(phase -> ((ObjectNode) phase).remove("traits"));
        read.path("checks").forEach(check -> ((ObjectNode) check).remove("findings"));
        for (String part :
                List.of("status", "summary", "phases", "checks", "units", "percentiles", "timeline", "workers")) {
            assertThat(read.get(part)).as(part).isNotNull().isEqualTo(saved.get(part));
        }
    }

    @Test
    void phasesGetTheirTraits() throws Exception {
        assertThat(RunFiles.read(file("backlog")).measuredPhases())
                .extracting(Phase::traits)
                .containsExactly(PhaseKind.BUILD.traits(), PhaseKind.DRAIN.traits(), PhaseKind.HOLD.traits());
        assertThat(Disturbance.of(RunFiles.read(file("fault"))))
                .extracting(one -> one.fault().name())
                .containsExactly("broker-kill");
    }

    @ParameterizedTest
    @CsvSource({
        "endToEnd.p99Ms, LOWER",
        "drain.MiBps, HIGHER",
        "backlog.max, LOWER",
        "generator.cpuPercent.max, NEITHER",
        "broker.in.MiBps, NEITHER",
        "broker.handlerIdlePercent@broker-1, HIGHER",
        "producer.retries, LOWER"
    })
    void figuresKeepTheirDirections(String figure, Metric.Better better) throws Exception {
        RunResult result = RunFiles.read(file("backlog"));

        assertThat(result.summary()).containsKey(figure);
        assertThat(result.metric(figure).better()).isEqualTo(better);
    }

    @ParameterizedTest
    @CsvSource({
        "rate, 'saturated; these latencies describe a queue: the consumers read 5 of 9', CONSUMERS_BEHIND",
        "rate, 'saturated; these latencies describe a queue: reached 5 of 9', SATURATED",
        "capacity, '9 msg/s held in short trials but not for the measured time, so the capacity is lower', CAPACITY_DISPROVED"
    })
    void sentencesBecomeFindings(String check, String detail, Check.Finding finding, @TempDir Path folder)
            throws IOException, URISyntaxException {
        ObjectNode saved = (ObjectNode) JSON.readTree(file("backlog").toFile());
        saved.withArrayProperty("checks")
                .addObject()
                .put("name", check)
                .put("verdict", "warn")
                .put("detail", detail);
        JSON.writeValue(folder.resolve("run.json").toFile(), saved);

        assertThat(RunFiles.read(file("backlog")).found(finding)).isFalse();
        assertThat(RunFiles.read(folder.resolve("run.json")).found(finding)).isTrue();
    }

    @Test
    void aDriversVerdictSurvivesBeingJudgedAgain() throws Exception {
        RunResult result = RunFiles.read(file("backlog"));

        assertThat(Checks.of(result)).contains(result.check("flush").orElseThrow());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-Dvendor.licence=HIDE",
                "-Dphrase=two HIDE words",
                "-XX:OnError=curl -X POST -u admin:HIDE localhost"
            })
    void aJvmFlagThatMayHoldASecretIsMaskedAndTheJvmsOwnStay(String flag, @TempDir Path folder) throws Exception {
        JsonNode saved = JSON.readTree(file("fault").toFile());
        ObjectNode host = (ObjectNode) saved.at("/environment/hosts/local");
        String own = host.get("jvmFlags").asText();
        host.put("jvmFlags", "-Xmx1g " + flag + " " + own);
        JSON.writeValue(folder.resolve("run.json").toFile(), saved);

        RunResult read = RunFiles.read(folder.resolve("run.json"));

        assertThat(read.environment().hosts().get("local").get("jvmFlags"))
                .startsWith("-Xmx1g " + flag.split("=", 2)[0] + "=***hidden-")
                .endsWith(" " + own);
        assertThat(JSON.writeValueAsString(read)).doesNotContain("HIDE");
    }

    private static Path file(String name) throws URISyntaxException {
        return Path.of(
                FormatOneTest.class.getResource("/format-1/" + name + ".json").toURI());
    }
}
