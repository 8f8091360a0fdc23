package io.openmessaging.benchmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.openmessaging.benchmark.config.DescribedDriver;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Workloads with streams, from the file and the flags to the plan. */
class StreamsPlanTest {
    private static final String RUN = "--drivers d.yaml w.yaml";
    private static final String SHOP = """
            testDuration: 1m
            subscriptionsPerTopic: 1
            messageSize: 100
            streams:
              orders:
                producerRate: 20
                messageSize: 900
                driver: {replicationFactor: 3, producerConfig: {acks: all}}
              clicks:
                producerRate: 4000
            """;

    private Console console;

    @BeforeEach
    void writeFiles(@TempDir Path folder) throws IOException {
        console = new Console(folder);
        console.write("d.yaml", "driverClass: " + DescribedDriver.class.getName() + "\nproducerConfig: {acks: 1}");
        console.write("w.yaml", SHOP);
    }

    private static List<String> at(JsonNode runs, String path) {
        return IntStream.range(0, runs.size())
                .mapToObj(i -> runs.get(i).at(path).asText().strip())
                .toList();
    }

    @Test
    void keysAtTheTopAreDefaultsAndOnlyWhatDiffersOverridesTheDriver() throws IOException {
        JsonNode runs = console.plan(RUN);

        assertThat(at(runs, "/workload/streams/orders/messageSize")).containsExactly("900");
        assertThat(at(runs, "/workload/streams/clicks/messageSize")).containsExactly("100");
        assertThat(at(runs, "/driver/producerConfig")).containsExactly("acks=1");
        assertThat(at(runs, "/driver/streamOverrides/orders/producerConfig")).containsExactly("acks=all");
        assertThat(runs.at("/0/driver/streamOverrides/clicks").isMissingNode()).isTrue();
        assertThat(console.err()).doesNotContain("warning");
    }

    @Test
    void aFlagWithoutAStreamSetsAllAndOneWithAStreamWins() throws IOException {
        JsonNode runs = console.plan(
                RUN + " --set streams.clicks.messageSize=70 --set messageSize=50 --set driver.producerConfig.acks=0");

        assertThat(at(runs, "/workload/streams/orders/messageSize")).containsExactly("50");
        assertThat(at(runs, "/workload/streams/clicks/messageSize")).containsExactly("70");
        assertThat(runs.at("/0/driver").toString()).contains("acks=0").doesNotContain("acks=all");
    }

    @Test
    void sweepsAndListsReachIntoAStream() throws IOException {
        console.write("w.yaml", SHOP.replace("4000", "[1000, 2000]"));

        JsonNode runs = console.plan(RUN + " --sweep streams.clicks.driver.producerConfig.acks=0,all");

        assertThat(at(runs, "/workload/streams/clicks/producerRate")).containsExactly("1000", "1000", "2000", "2000");
        assertThat(at(runs, "/driver/streamOverrides/clicks/producerConfig"))
                .containsExactly("acks=0", "acks=all", "acks=0", "acks=all");
        assertThat(at(runs, "/workload/streams/orders/producerRate")).containsOnly("20");
    }

    @Test
    void aGroupThatAnObjectiveOrAFlagNamesMustBeThere() throws IOException {
        console.write(
                "w.yaml", SHOP.replace("messageSize: 900", "groups: {billing: {processingTime: 5ms}, audit: {}}"));
        String flag = RUN + " --dry-run --objective ";

        console.run(flag + "processed.p99Ms@orders/billing<50 --objective processed.p99Ms<50");
        // This driver's refusal is the only one.
        assertThat(console.err().lines()).singleElement().asString().contains("remove processingTime");
        assertThat(console.run(flag + "endToEnd.p99Ms@orders/biling<50")).isEqualTo(2);
        assertThat(console.err()).contains("biling is not a group; the groups are billing, audit");
        assertThat(console.run(flag + "processed.p99Ms@orders/audit<50")).isEqualTo(2);
        assertThat(console.err()).contains("it needs a group with a processingTime");
        assertThat(console.run(RUN + " --dry-run --set streams.orders.groups.biling.consumers=2"))
                .isEqualTo(2);
        assertThat(console.err().strip()).endsWith("groups has no biling, only billing, audit");
    }

    @Test
    void aFileOfLinesGivenAsOnePayloadGetsAWarning() throws IOException {
        console.write("orders.jsonl", "{\"id\": 1, \"item\": \"kettle\"}\n{\"id\": 2, \"item\": \"teapot\"}\n");
        console.write(
                "w.yaml", "{producerRate: 5, subscriptionsPerTopic: 1, testDuration: 1m, payloadFile: orders.jsonl}");

        console.plan(RUN);

        assertThat(console.err()).contains("for one line a message, write payloadLines");
    }

    @Test
    void anEmptyValueLeavesAStreamOut() throws IOException {
        assertThat(console.plan(RUN + " --set streams.orders=").at("/0").toString())
                .contains("clicks")
                .doesNotContain("acks=all");
    }

    @Test
    void aStreamsSecretsAreMasked() throws IOException {
        console.write(
                "w.yaml", SHOP.replace("{acks: all}", "{ssl.key.password: hunter2-in-file, custom: odd-value-77}"));

        console.plan(RUN + " --set streams.clicks.driver.pin=opensesame-flag");

        assertThat(console.out() + console.err())
                .contains("ssl.key.password")
                .doesNotContain("hunter2-in-file", "odd-value-77", "opensesame-flag");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            producerRate: 20   | producerRate: fast      | w.yaml:6: stream orders: producerRate: 'fast'
            producerRate: 20   | producerRate: max       | w.yaml:6: stream orders: producerRate: streams run flat out only all together
            producerRate: 20   | producerRate: 0         | w.yaml:6: stream orders: producerRate: a stream cannot be searched by itself
            producerRate: 20   | topics: 2               | w.yaml:5: stream orders: producerRate is missing
            messageSize: 900   | mesageSize: 900         | w.yaml:7: stream orders: mesageSize is not a known key; did you mean messageSize?
            messageSize: 900   | partitions: 12          | w.yaml:7: stream orders: partitions is not a known key; did you mean partitionsPerTopic
            messageSize: 900   | 'consumerGroups: {a: {}}' | w.yaml:7: stream orders: consumerGroups is not a known key; did you mean groups?
            messageSize: 900   | 'groups: {a: {members: 4}}' | w.yaml:7: stream orders: members is not a known key; the keys here are consumers, processingTime
            messageSize: 900   | 'objectives: [p99 < 50ms]' | w.yaml:7: p99 is not a figure; did you mean endToEnd.p99Ms?
            messageSize: 900   | 'objectives: [processed.p99Ms < 50]' | w.yaml:7: this run has no processed.p99Ms; it needs a group with a processingTime
            messageSize: 900   | testDuration: 5s        | w.yaml:7: stream orders: testDuration holds for the whole run
            messageSize: 900   | prefill: 1MiB           | w.yaml:7: stream orders: prefill does not go with streams
            acks: all          | acks: bad               | w.yaml:8: stream orders: producerConfig.acks: refused bad
            acks: all          | bootstrap.servers: b    | w.yaml:8: stream orders: a stream cannot have an address of its own
            replicationFactor  | driverClass             | w.yaml:8: stream orders: driver.driverClass holds for the whole run
            messageSize: 100   | keyCount: many | w.yaml:3: stream orders and others: keyCount
clicks             | a/b                     | w.yaml:9: streams: 'a/b' cannot name a stream
            testDuration: 1m   | testDuration: soon      | w.yaml:1: testDuration
            messageSize: 100   | scale: 0                | w.yaml:3: scale: '0' is out of range
            messageSize: 100   | 'rateSchedule: [{at: 1s, rate: 5}]' | w.yaml:3: rateSchedule: each stream has a rate of its own
            """)
    void anErrorNamesTheLineTheStreamAndTheKey(String good, String bad, String error) throws IOException {
        console.write("w.yaml", SHOP.replace(good, bad));

        assertThat(console.run(RUN + " --dry-run")).isEqualTo(2);
        assertThat(console.err()).containsOnlyOnce(error);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            streams.order.producerRate=1   | no stream order; did you mean orders?
            streams.order.driver.pin=1     | no stream order; did you mean orders?
            streams.orders.colour=red      | colour is not a known key
            streams.orders={topics:2}      | set one key at a time
            newTopics=t                    | the stream orders names the topic t too
            """)
    void aFlagThatMissesItsMarkIsRefused(String flag, String error) {
        assertThat(console.run(RUN + " --dry-run --set " + flag)).isEqualTo(2);
        assertThat(console.err()).contains(error);
    }
}
