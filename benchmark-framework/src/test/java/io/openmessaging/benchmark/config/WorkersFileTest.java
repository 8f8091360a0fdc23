package io.openmessaging.benchmark.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.openmessaging.benchmark.config.file.WorkersFile;
import io.openmessaging.benchmark.config.input.Problems;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class WorkersFileTest {
    @TempDir
    Path folder;

    private WorkersFile read(String text) throws IOException {
        return WorkersFile.read(Files.writeString(folder.resolve("w.yaml"), text), "w.yaml", new Problems());
    }

    @Test
    void urlsAreReadAsPeopleTypeThemAndMonitorsAsUrlsOrEntries() throws IOException {
        WorkersFile file = read("""
                workers:
                  - HTTP://Client-1:8080/
                  - client-2
                monitors:
                  - https://[::1]:9000
                  - {url: "nas:81", role: Storage, name: nas, linkSpeed: 2.5 Gbps, burstSpeed: 10Gbit/s}
                """);

        assertThat(file.workers())
                .isEqualTo(WorkersFile.of(List.of("http://client-1:8080", " client-2:8080"))
                        .workers());
        assertThat(file.monitors())
                .containsExactly(
                        new WorkersFile.Entry(URI.create("https://[::1]:9000"), "[::1]:9000", "broker", 0),
                        new WorkersFile.Entry(
                                URI.create("http://nas:81"), "nas", "storage", 2_500_000_000L, 10_000_000_000L, null));
    }

    @Test
    void everyWorkerHasAZoneOrNoneHas() throws IOException {
        assertThat(read("workers: [{url: a, zone: eu-1a}, {url: b, zone: eu-1b}]")
                        .workers())
                .extracting(WorkersFile.Entry::zone)
                .containsExactly("eu-1a", "eu-1b");
        assertThatThrownBy(() -> read("workers: [{url: a, zone: eu-1a}, b]"))
                .hasMessageContaining("every worker one, or none");
        assertThatThrownBy(() -> read("monitors: [{url: a, zone: eu-1a}]"))
                .hasMessageContaining("only workers have a zone");
    }

    @Test
    void aNameMayHaveItsAccentsAsMacosWritesThem() throws IOException {
        assertThat(read("workers: [{url: a, name: mu\u0308nchen}]")
                        .workers()
                        .get(0)
                        .name())
                .isEqualTo("münchen");
    }

    @Test
    void anEmptyListMeansThisHostAsInOmb() throws IOException {
        assertThat(read("workers: []")).isEqualTo(WorkersFile.NONE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            worker: [a]                                   | did you mean workers?
            hosts: [a]                                    | neither 'workers' nor 'monitors'
            workers: [a, "http://a:8080/"]                | listed twice
            {workers: [a], monitors: [a]}                 | listed twice
            workers: ["http://u:hunter2@a"]               | BENCHMARK_WORKER_TOKEN
            workers: ["ftp://a"]                          | not a worker's URL
            workers: ["a:99999"]                          | not a worker's URL
            monitors: [{role: broker}]                    | the url is missing
            monitors: [{url: a, role: brokr}]             | broker, storage
            monitors: [{url: a, linkSpeed: 10GB/s}]       | not a speed in bits
            monitors: [{url: a, burstSpeed: 10Gbps}]      | burstSpeed needs a linkSpeed
            monitors: [{url: a, name: x/y}]               | only letters
            monitors: [{url: a, name: x}, {url: b, name: x}] | two hosts are named x
            """)
    void aMistakeIsRefusedWithItsPlace(String text, String expected) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("w.yaml")
                .hasMessageContaining(expected)
                .hasMessageNotContaining("hunter2");
    }
}
