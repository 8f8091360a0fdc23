package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.study.Runs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PricesTest {
    private static final String PRICES = """
            currency: EUR
            date: 2026-03-01
            prices:
              - {labels: {instance: old}, perHour: 0.36}
              - {labels: {instance: new}, perHour: 0.36}
              - {labels: {instance: rival}, perHour: 9}
              - {labels: {instance: rival, cloud: g}, perHour: 0.45, discount: 20%}
            """;

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    @TempDir
    Path folder;

    @BeforeEach
    void saveResults() throws IOException {
        save("old", 50_000, 50_500, 49_500);
        save("new", 100_000, 104_000, 96_000);
        save("rival", 99_000, 103_000, 95_000);
        save("unlisted", 1e6, 1e6, 1e6);
    }

    private void save(String instance, double... rates) throws IOException {
        Runs.save(
                folder.resolve("saved").resolve(instance),
                Runs.of("Kafka")
                        .closedLoop()
                        .study(instance)
                        .label("instance", instance)
                        .label("cloud", "g")
                        .repeats("publish.rate", rates));
    }

    private int report(String prices) throws IOException {
        Files.writeString(folder.resolve("prices.yaml"), prices);
        PrintStream out = new PrintStream(printed, true, StandardCharsets.UTF_8);
        return new CommandLine(new Shell(out, out, folder, false))
                .run("report saved --prices prices.yaml --details --results out".split(" "));
    }

    @Test
    void machinesAreRankedByValueWithTiesAndWithoutTheUnpriced() throws IOException {
        assertThat(report(PRICES)).isZero();

        JsonNode ranking = new ObjectMapper()
                .readTree(folder.resolve("out/comparison.json").toFile())
                .at("/rankings/0");
        assertThat(ranking.findValuesAsText("name")).containsExactly("instance=new", "instance=rival", "instance=old");
        assertThat(ranking.findValuesAsText("rank")).containsExactly("1", "1", "3");
        assertThat(ranking.at("/places/1/estimate/mean").asDouble()).isCloseTo(9.9, withinPercentage(0.1));
        assertThat(printed.toString(StandardCharsets.UTF_8))
                .contains("no price for the runs with {cloud=g, instance=unlisted}", "1=  instance=new", "Not ranked");
        assertThat(folder.resolve("out/report.html")).content().contains("0.45 EUR less 20%, as of 2026-03-01");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "20% | 0.2 | prices.yaml:7",
                "2026-03-01 | 01/03/2026 | year-month-day",
                "perHour: 9 | perHour: 0 | above 0",
                "perHour: 9 | perHuor: 9 | did you mean perHour",
                "instance: old | cloud: g | both fit",
                "currency: EUR | '' | needs a currency"
            })
    void aDoubtfulPriceListIsRefused(String right, String wrong, String message) throws IOException {
        assertThat(report(PRICES.replace(right, wrong))).isEqualTo(2);
        assertThat(printed.toString(StandardCharsets.UTF_8)).contains(message);
    }
}
