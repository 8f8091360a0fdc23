package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import io.openmessaging.benchmark.text.PropertiesText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlaceholdersTest {
    private static final Map<String, String> VARIABLES =
            Map.of("LAB_TOPICS", "7", "LAB_ODD", "a\\b\nacks=0", "LAB_API_TOKEN", "correct-horse");

    private Console console;

    @BeforeEach
    void setVariables(@TempDir Path folder) throws IOException {
        VARIABLES.forEach(System::setProperty);
        console = new Console(folder);
        workload("");
        driver("");
    }

    @AfterEach
    void clearVariables() {
        VARIABLES.keySet().forEach(System::clearProperty);
    }

    private void workload(String lines) throws IOException {
        console.write("w.yaml", "subscriptionsPerTopic: 0\nmessageSize: 100\nmessageCount: 1\n" + lines);
    }

    private void driver(String lines) throws IOException {
        console.write("d.yaml", "driverClass: " + SinkDriver.class.getName() + "\n" + lines);
    }

    @Test
    void variablesAndDefaultsFillNumbersInAnyLetterCase() throws IOException {
        workload("topics: ${lab_topics:-1}\npartitionsPerTopic: ${LAB_UNSET:-3}\nnameFormat: ${topics}");

        JsonNode workload = console.plan("-d d.yaml w.yaml").at("/0/workload");

        assertThat(List.of(
                        workload.get("topics").asInt(),
                        workload.get("partitionsPerTopic").asInt()))
                .containsExactly(7, 3);
    }

    @Test
    void otherDollarsAndBracesStayAndAValueAddsNoProperty() throws IOException {
        driver("""
                harmlessKeys: commonConfig
                commonConfig: |
                  # ${LAB_UNSET}
                  a=$ConnectionString {zone.id} ${file:/f:k} $${LAB_TOPICS}
                  b=${LAB_ODD}
                """);

        assertThat(PropertiesText.parse(console.plan("-d d.yaml w.yaml")
                        .at("/0/driver/commonConfig")
                        .asText()))
                .containsExactly(
                        entry("a", "$ConnectionString {zone.id} ${file:/f:k} ${LAB_TOPICS}"),
                        entry("b", "a\\b\nacks=0"));
    }

    @Test
    void aSecretVariableIsMaskedUnderAnyKeyAndKeptOutOfWorkloads() throws IOException {
        driver("harmlessKeys: greeting\ngreeting: hello ${LAB_API_TOKEN}");
        assertThat(console.plan("-d d.yaml w.yaml").at("/0/driver/greeting").asText())
                .startsWith("hello ***secret-");

        workload("name: ${LAB_API_TOKEN}");
        assertThat(console.run("-d d.yaml w.yaml")).isEqualTo(2);
        assertThat(console.err()).contains("w.yaml:4", "named like a secret").doesNotContain("horse");
    }

    @Test
    void aVariableWithoutAValueIsNamedWithItsLine() throws IOException {
        driver("commonConfig: |\n  a=1\n  b=${LAB_UNSET}");

        assertThat(console.run("-d d.yaml w.yaml")).isEqualTo(2);
        assertThat(console.err()).contains("d.yaml:4: ${LAB_UNSET} has no value");
    }

    @Test
    void aStudysCommandsAreLeftToTheShell() throws IOException {
        console.write("s.yaml", """
                drivers: d.yaml
                workloads: w.yaml
                beforeEach: echo ${BROKERLAB_VARIANT}
                at:
                  1s: echo ${BROKERLAB_VARIANT}
                set:
                  topics: ${LAB_TOPICS}
                """);

        assertThat(console.plan("study s.yaml").at("/0/workload/topics").asInt())
                .isEqualTo(7);
    }
}
