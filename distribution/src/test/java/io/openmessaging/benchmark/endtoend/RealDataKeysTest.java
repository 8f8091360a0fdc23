package io.openmessaging.benchmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.cli.CommandLine;
import io.openmessaging.benchmark.cli.Shell;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The keys for real data with the real Kafka clients, in a dry run. */
class RealDataKeysTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            standard | payloadLines: o.jsonl                                          | 0 | messageSize: 9
            standard | payloadLines: o.jsonl; objectives: [endToEnd.p99Ms < 50]       | 0 | o.jsonl
            standard | payloadLines: gone.jsonl                                       | 2 | w.yaml:3.*payloadLines: gone.jsonl was not found
            standard | payloadLines: o.jsonl; payloadFormat: json                     | 2 | w.yaml:4.*keep one
            zstd     | payloadLines: o.jsonl                                          | 2 | w.yaml:3.*payloadLines: o.jsonl gives only 2 distinct.*payloadFormat: json
            zstd     | payloadLines: o.jsonl; repeatPayload: true                     | 0 | o.jsonl
            zstd     | payloadFormat: json; messageSize: 100                          | 0 | payloadFormat: JSON
            standard | payloadFormat: json; messageSize: 100; randomBytesRatio: 1     | 2 | w.yaml:5.*keep one
            standard | messageSize: 100; tombstoneRatio: 0.5                          | 2 | w.yaml:4.*needs keys
            standard | messageSize: 100; tombstoneRatio: 1; keyDistributor: ZIPF      | 2 | w.yaml:4.*below 1
            standard | messageSize: 100; tombstoneRatio: 0.5; keyDistributor: ZIPF    | 0 | producerRate: 2000\\b
            standard | messageSize: 100; keySize: 2; keyDistributor: ZIPF             | 2 | w.yaml:4.*only 4096 distinct keys
            standard | messageSize: 9; keySize: 4; keyDistributor: ZIPF; existingTopics: a | 2 | w.yaml:4.*8 or more
            standard | messageSize: 100; headers: {authorization: hunter2}            | 2 | ^(?!.*hunter2).*named like a secret
            standard | messageSize: 100; headers: {brokerlab: x}                      | 2 | w.yaml:4.*holds the stamp
            standard | messageSize: 100; headerSizes: {trace.id: -1}                  | 2 | w.yaml:4.*whole number
            wire     | messageSize: 100; headers: {source: checkout}                  | 0 | source=checkout
            wire     | messageSize: 100; headerSizes: {trace: 8}                      | 0 | trace: 8
            wire     | messageSize: 100; tombstoneRatio: 0.1; keyDistributor: ZIPF    | 0 | tombstoneRatio: 0.1
            wire     | messageSize: 100; groups: {a: {processingTime: 5ms}}           | 2 | w.yaml:4.*remove processingTime
            wire     | payloadFormat: json; messageSize: 100                          | 0 | JSON.*stampMessages: true
            wire     | payloadLines: o.jsonl                                          | 0 | o.jsonl
            """)
    void areAcceptedOrRefusedByName(String client, String keys, int status, String words, @TempDir Path folder)
            throws IOException {
        Files.writeString(folder.resolve("o.jsonl"), "{\"id\": 1}\n{\"id\": 2}\n");
        Path workload = Files.writeString(
                folder.resolve("w.yaml"),
                (keys.contains("groups") ? "" : "subscriptionsPerTopic: 1") + "\nproducerRate: 100000B/s\n"
                        + keys.replace("; ", "\n"));
        String driver = switch (client) {
            case "wire" -> "driver-kafka-wire/kafka-wire.yaml";
            case "zstd" -> "driver-kafka/kafka-compression-zstd.yaml";
            default -> "driver-kafka/kafka-throughput.yaml";
        };
        assertDryRun(folder, List.of("-d", driver, workload.toString()), status, words);
    }

    @ParameterizedTest
    @CsvSource({
        "payloadFile=, payloadFormat: JSON",
        "payloadLines=, messageSize: 100",
        "payloadLines=o.jsonl, messageSize: 9"
    })
    void aFlagReplacesTheSourceOfPayloadsOnlyByNamingAnother(String set, String words, @TempDir Path folder)
            throws IOException {
        Files.writeString(folder.resolve("o.jsonl"), "{\"id\": 1}");
        Path workload = Files.writeString(
                folder.resolve("w.yaml"),
                "{subscriptionsPerTopic: 1, producerRate: 1, payloadFormat: json, messageSize: 100}");

        assertDryRun(
                folder,
                List.of("-d", "driver-kafka/kafka-throughput.yaml", "--set", set, workload.toString()),
                0,
                words);
    }

    private static void assertDryRun(Path folder, List<String> arguments, int status, String words) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        PrintStream stream = new PrintStream(output, true, StandardCharsets.UTF_8);

        int exit = new CommandLine(new Shell(stream, stream, folder, false))
                .run(Stream.concat(Stream.of("--dry-run", "--duration", "1s"), arguments.stream())
                        .toArray(String[]::new));

        assertThat(output.toString(StandardCharsets.UTF_8)
                        .replace("\" :", ":")
                        .replace("\"", "")
                        .replaceAll("\\s+", " "))
                .containsPattern(words);
        assertThat(exit).isEqualTo(status);
    }
}
