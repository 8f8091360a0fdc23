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
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A user's own payloads with the real Kafka driver, in a dry run. */
class RepeatedPayloadsTest {
    private static final int ORDER_BYTES = 50;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            orders.json      | 1    | producerConfig | | 2 | w.yaml:2
            orders.json      | 1    | topicConfig    | | 2 | gives one message
            payload-50b.data | 1    | producerConfig | | 2 | repeatPayload: true
            orders.json      | 400  | producerConfig | | 2 | only 400 distinct messages
            orders.json      | 4000 | producerConfig | --set keyDistributor=RANDOM_NANO --set partitionsPerTopic=16 | 2 | 262144 bytes
            orders.json      | 4000 | producerConfig | | 0 | orders.json
            orders.json      | 1    | producerConfig | --set repeatPayload=true | 0 | orders.json
            orders.json      | 1    | producerConfig | --set driver.producerConfig.compression.type=none | 0 | orders.json
            orders.json      | 1    | producerConfig | --set payloadFile=payload/payload-100b.data --set messageSize=100 | 0 | 100b
            """)
    void areRefusedUnderACodecUnlessTheyFillABatch(
            String name, int orders, String block, String flags, int status, String words, @TempDir Path folder)
            throws IOException {
        Files.writeString(
                folder.resolve(name),
                new Random(1)
                        .longs(orders)
                        .mapToObj(id -> "{\"customer\": \"someone\", \"id\": \"%016x\"}\n".formatted(id))
                        .collect(Collectors.joining()));
        Path workload = Files.writeString(folder.resolve("w.yaml"), """
                messageSize: %d
                payloadFile: %s
                splitPayloadFile: true
                subscriptionsPerTopic: 1
                messageCount: 10
                """.formatted(ORDER_BYTES, name));
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        PrintStream stream = new PrintStream(output, true, StandardCharsets.UTF_8);
        String command = "--dry-run -d driver-kafka/kafka-throughput.yaml --set driver.producerConfig.batch.size=16384"
                + " --set driver." + block + ".compression.type=zstd " + (flags == null ? "" : flags + " ") + workload;

        int exit = new CommandLine(new Shell(stream, stream, folder, false)).run(command.split(" "));

        assertThat(output.toString(StandardCharsets.UTF_8)).contains(words);
        assertThat(exit).isEqualTo(status);
    }
}
