package io.openmessaging.benchmark.driver.kafka.jmx;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.driver.kafka.RecordedMetrics;
import io.openmessaging.benchmark.driver.kafka.cluster.BrokerAddress;
import io.openmessaging.benchmark.driver.kafka.cluster.ClusterView;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class BrokerUsageTest {
    private static final String CROSSED = "system.crossZone.replicate.bytes";

    @Test
    void fetchersFromOtherZonesCountAlsoWhenNewOrStartedAgain() {
        assertThat(report(
                        Map.of("fetcher/2/0", 5.0, "fetcher/3/0", 1000.0, "fetcher/3/1", 900.0),
                        Map.of("fetcher/2/0", 7000.0, "fetcher/3/0", 1100.0, "fetcher/3/1", 20.0, "fetcher/3/2", 3.0)))
                .isEqualTo(
                        Map.of(CROSSED, 123L, "system.written.once.bytes", 460L, "system.written.disk.bytes", 1500L));
    }

    @Test
    void replicationThatNoFetcherOrNoZoneAccountsForIsAGap() {
        assertThat(List.of(report(Map.of(), Map.of()), report(Map.of(), Map.of("fetcher/9/0", 5.0))))
                .allSatisfy(counts ->
                        assertThat(counts).containsKey(CROSSED + ".gaps").doesNotContainKey(CROSSED));
    }

    private static Map<String, Long> report(Map<String, Double> fetchersBefore, Map<String, Double> fetchersAfter) {
        BrokerReading before = new BrokerReading();
        BrokerReading after = new BrokerReading()
                .put(BrokerProbe.BYTES_IN, 500, 1)
                .put("internal/__consumer_offsets", 40, 1)
                .put("replicated", 1000, 1);
        fetchersBefore.forEach((key, total) -> before.put(key, total, 0));
        fetchersAfter.forEach((key, total) -> after.put(key, total, 1));
        BrokerAddress any = new BrokerAddress("host", 1);
        ClusterView cluster = new ClusterView(
                Optional.empty(),
                Map.of(1, any, 2, any, 3, any),
                List.of(),
                1,
                3,
                Map.of(),
                Map.of(1, Map.of("broker.rack", "a"), 2, Map.of("broker.rack", "a"), 3, Map.of("broker.rack", "b")));
        RecordedMetrics metrics = new RecordedMetrics();
        BrokerUsage.report(List.of(new BrokerInterval(1, before, after)), cluster, metrics);
        return metrics.counts;
    }
}
