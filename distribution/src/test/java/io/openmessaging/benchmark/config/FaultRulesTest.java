package io.openmessaging.benchmark.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.workload.WorkloadFile;
import io.openmessaging.benchmark.spi.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultRulesTest {
    private final Problems problems = new Problems();

    @TempDir
    Path folder;

    @Test
    void allFourTypesAreRead() throws IOException {
        Workload workload = resolve("""
                [{type: broker-kill, at: 10s, for: 20s}, {type: store-outage, at: 0s},
                 {type: store-errors, at: 1s, for: 1s, ratio: 0.2}, {type: store-latency, at: 1s, for: 1s, delay: 200ms}]
                """).orElseThrow();

        assertThat(workload.keys().sections("faults").stream()
                        .map(Fault::of)
                        .map(Fault::length)
                        .map(Duration::toSeconds))
                .containsExactly(20L, 0L, 1L, 1L);
        assertThat(problems.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{type: broker-kil, at: 1s}                 | broker-kill",
                "{type: broker-kill}                        | needs a type and a time",
                "{type: broker-kill, at: 1m}                | would never happen",
                "{type: broker-kill, at: -1s}               | would never happen",
                "{type: broker-kill, at: 1s, for: 0s}       | more than 0",
                "{type: broker-kill, at: 1s, ratio: 0.5}    | store-errors only",
                "{type: store-errors, at: 1s, ratio: 20}    | up to 1",
                "{type: store-outage, at: 1s, delay: 1s}    | store-latency only",
                "{type: store-latency, at: 1s}              | needs a delay"
            })
    void aFaultThatCannotHappenAsWrittenIsRefused(String entry, String cause) throws IOException {
        assertThat(resolve("[" + entry + "]")).isEmpty();
        assertThatThrownBy(problems::throwErrors).hasMessageContaining("w.yaml").hasMessageContaining(cause);
    }

    @Test
    void aFaultThatOutlastsTheRunIsAWarning() throws IOException {
        assertThat(resolve("[{type: broker-kill, at: 50s, for: 20s}]")).isPresent();
        assertThat(problems.warnings()).singleElement().asString().contains("lasts to the end");
    }

    private Optional<Workload> resolve(String faults) throws IOException {
        Files.writeString(
                folder.resolve("w.yaml"),
                "messageSize: 100\nproducerRate: 10\nsubscriptionsPerTopic: 1\ntestDuration: 1m\nfaults: " + faults);
        return WorkloadFile.read(InputFile.locate("w.yaml", folder)).resolve(List.of(), problems);
    }
}
