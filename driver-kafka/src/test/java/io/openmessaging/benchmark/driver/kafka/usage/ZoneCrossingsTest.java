package io.openmessaging.benchmark.driver.kafka.usage;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.driver.kafka.usage.ClientTraffic.Client;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.internals.GroupCoordinatorNode;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.metrics.Sensor;
import org.apache.kafka.common.metrics.stats.CumulativeSum;
import org.junit.jupiter.api.Test;

class ZoneCrossingsTest {
    private static final Racks RACKS = new Racks(Map.of(1, "a", 2, "b", 3, "c"));

    private final Map<Integer, Long> exchanged = new HashMap<>(Map.of(-1, 900_000L, 1, 100L, 2, 20L, 3, 3L));

    @Test
    void bothDirectionsAndTheCoordinatorCountAndOutliveTheClient() {
        try (Metrics client = new Metrics()) {
            ZoneCrossings crossings =
                    new ZoneCrossings(List.of(new Client("a", "", new NodeMetrics(client.metrics()))));
            assertThat(crossings.advance(RACKS)).isZero();

            record(client, "1", "incoming", 1000);
            record(client, "2", "incoming", 100);
            Sensor requests = record(client, "2", "outgoing", 20);
            record(client, new GroupCoordinatorNode(3, "host", 1).idString(), "outgoing", 3);
            assertThat(crossings.advance(RACKS)).isEqualTo(123);

            requests.record(7);
            client.removeSensor(requests.name());
            assertThat(crossings.advance(RACKS)).isEqualTo(7);
            assertThat(crossings.problem(RACKS)).isEmpty();
        }
    }

    @Test
    void aZoneThatIsMissingOrMatchesNoRackGivesNoCount() {
        assertThat(inZone("A").problem(RACKS).orElseThrow()).contains("'A'", "a, b, c");
        assertThat(inZone("").problem(RACKS).orElseThrow()).contains("some clients have no zone");
        assertThat(inZone("a").problem(new Racks(Map.of(1, "a", 2, ""))).orElseThrow())
                .contains("only some brokers");
        assertThat(inZone("a").problem(new Racks(Map.of(1, ""))).orElseThrow()).contains("broker.rack");
    }

    @Test
    void dataFromANodeThatIsNotListedGivesNoCountUntilItIs() {
        ZoneCrossings crossings = inZone("a");
        assertThat(crossings.advance(RACKS)).isEqualTo(23);
        assertThat(crossings.problem(RACKS)).isEmpty();

        exchanged.put(4, 1_000_000L);
        crossings.advance(RACKS);
        assertThat(crossings.metNewBroker()).isTrue();
        assertThat(crossings.problem(RACKS)).isPresent();

        Racks grown = new Racks(Map.of(1, "a", 4, "b")).over(RACKS);
        assertThat(crossings.advance(grown)).isEqualTo(1_000_000);
        assertThat(crossings.problem(grown)).isEmpty();
    }

    private ZoneCrossings inZone(String zone) {
        return new ZoneCrossings(List.of(new Client(zone, "", () -> exchanged)));
    }

    private static Sensor record(Metrics client, String node, String direction, long bytes) {
        Sensor sensor = client.sensor(node + direction);
        sensor.add(
                client.metricName(
                        direction + "-byte-total", "consumer-node-metrics", Map.of("node-id", "node-" + node)),
                new CumulativeSum());
        sensor.record((double) bytes);
        return sensor;
    }
}
