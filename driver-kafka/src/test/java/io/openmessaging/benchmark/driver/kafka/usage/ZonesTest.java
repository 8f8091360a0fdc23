package io.openmessaging.benchmark.driver.kafka.usage;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver;
import io.openmessaging.benchmark.driver.kafka.KafkaDriverFile;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Problem;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZonesTest {
    private static final Settings THREE = Settings.parse("embedded: {zones: 3}");

    private final UsagePart part = new UsagePart();
    private final KafkaBenchmarkDriver driver = new KafkaBenchmarkDriver();

    @Test
    void eachGroupIsSpreadOverEmbeddedZonesWhateverTheOrderOrTheWorkersZone() {
        Settings embedded = part.embed(THREE, Demand.MINIMAL, (kind, request) -> null);
        ClientTraffic traffic = new ClientTraffic(new KafkaDriverFile(driver.inZone(embedded, "eu-1a")));

        assertThat(Stream.of("x", "y", "x", "y", "y", "x")
                        .map(group -> traffic.placeConsumer(Map.of(), group).get("client.rack")))
                .containsExactly("zone-1", "zone-2", "zone-2", "zone-3", "zone-1", "zone-3");
    }

    @ParameterizedTest
    @CsvSource({"client.id=x, eu-1a", "client.rack=mine, mine", "client.rack=rack-{zone.id}, rack-eu-1a"})
    void aWorkersZoneIsTheRackUnlessTheFileNamesOne(String property, String rack) {
        KafkaDriverFile file = new KafkaDriverFile(driver.inZone(THREE.with("commonConfig", property), "eu-1a"));

        assertThat(new ClientTraffic(file).placeProducer(file.producerProperties(), "t"))
                .containsEntry("client.rack", rack);
    }

    @Test
    void embeddedZonesMeanNothingOnARealCluster() {
        assertThat(new ClientTraffic(new KafkaDriverFile(THREE)).placeProducer(Map.of(), "t"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "zones: 0|use 1 to",
                "zones: 3, brokers: 2|a broker each",
                "zones: 2, brokerConfig: broker.rack=a|remove broker.rack"
            })
    void zonesThatCannotBeDealtAreRefused(String embedded, String fix) {
        assertThat(part.validate(new KafkaDriverFile(Settings.parse("embedded: {" + embedded + "}"))))
                .filteredOn(Problem::fatal)
                .singleElement()
                .satisfies(problem -> assertThat(problem.message()).contains(fix));
    }

    @Test
    void aRackAwarePartitionerWithoutAZoneIsRefusedBeforeTheRun() {
        KafkaDriverFile file = new KafkaDriverFile(Settings.parse("producerConfig: partitioner.rack.aware=true"));

        assertThat(part.preflight(file, Demand.MINIMAL, List.of()))
                .extracting(Check::verdict)
                .containsExactly(Check.Verdict.FAIL);
    }

    @Test
    void onlyFollowersInAnotherZoneThanTheirLeaderCross() {
        Racks racks = new Racks(Map.of(1, "a", 2, "a", 3, "b"));

        assertThat(TopicLayout.of(
                        List.of(partition(1, 2, 3), partition(3, 1, 2)),
                        Map.of("compression.type", "uncompressed"),
                        "none",
                        racks))
                .isEqualTo(new TopicLayout(3, 1.5, false, false, false, false));
        assertThat(TopicLayout.of(
                        List.of(partition(1, 4)),
                        Map.of("compression.type", "zstd", "remote.storage.enable", "true"),
                        "lz4",
                        racks))
                .isEqualTo(new TopicLayout(2, Double.NaN, true, true, false, false));
        assertThat(TopicLayout.of(List.of(partition(1)), Map.of("diskless.enable", "true"), "none", racks))
                .isEqualTo(new TopicLayout(1, 0, false, true, false, true));
        assertThat(TopicLayout.of(List.of(partition(1)), Map.of("cleanup.policy", "compact,delete"), "none", racks))
                .isEqualTo(new TopicLayout(1, 0, false, false, true, false));
    }

    private static TopicPartitionInfo partition(int... replicas) {
        List<Node> nodes =
                IntStream.of(replicas).mapToObj(id -> new Node(id, "host", 1)).toList();
        return new TopicPartitionInfo(0, nodes.get(0), nodes, nodes);
    }
}
