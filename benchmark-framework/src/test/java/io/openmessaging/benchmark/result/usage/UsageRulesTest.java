package io.openmessaging.benchmark.result.usage;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.usage.Usage;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UsageRulesTest {
    private static final String REPLICATE = "crossZone.replicate.MiBps";

    private final Metrics metrics = new Metrics();

    UsageRulesTest() {
        count(Usage.WRITTEN, 3);
        count(Usage.CROSS_ZONE_PRODUCE, 2);
        count(Usage.CROSS_ZONE_CONSUME, 6);
        count(Usage.derived(Usage.CROSS_ZONE_REPLICATE), 6);
    }

    @Test
    void theSystemsOwnCountWinsWhileOnlyTheRunWrites() {
        count(Usage.ofSystem(Usage.WRITTEN), 3.1);
        count(Usage.ofSystem(Usage.CROSS_ZONE_REPLICATE), 7);

        assertThat(refined(1))
                .isEqualTo(Map.of(
                        "written.once.MiBps",
                        3.0,
                        "crossZone.produce.MiBps",
                        2.0,
                        "crossZone.consume.MiBps",
                        6.0,
                        REPLICATE,
                        7.0,
                        Names.CROSS_ZONE_PER_BYTE,
                        5.0));
        assertThat(declared(REPLICATE).is(Metric.Trait.DERIVED)).isFalse();
    }

    @Test
    void othersTrafficIsNeverTakenForTheRuns() {
        count(Usage.ofSystem(Usage.WRITTEN), 3.3);
        count(Usage.ofSystem(Usage.CROSS_ZONE_REPLICATE), 7);
        count(Usage.derived(Usage.STORE).with(Metric.Trait.BROKER_SUM), 3.3);

        assertThat(refined(1)).containsEntry(REPLICATE, 6.0).doesNotContainKey("written.store.MiBps");
    }

    @Test
    void aCountThatMissesAServerIsNotTaken() {
        count(Usage.ofSystem(Usage.WRITTEN), 2.25);
        count(Usage.ofSystem(Usage.CROSS_ZONE_REPLICATE), 4.5);

        assertThat(refined(1)).containsEntry(REPLICATE, 6.0);
    }

    @Test
    void aDerivedFigureSaysSoAndSoDoesTheRatio() {
        assertThat(List.of(declared(REPLICATE), declared(Names.CROSS_ZONE_PER_BYTE)))
                .allSatisfy(metric -> {
                    assertThat(metric.traits()).contains(Metric.Trait.DERIVED);
                    assertThat(metric.words()).contains("derived");
                });
        assertThat(declared("crossZone.produce.MiBps").is(Metric.Trait.DERIVED)).isFalse();
    }

    @Test
    void oneWorkersGapLeavesNeitherThatFigureNorTheRatio() {
        metrics.count(Usage.gapIn(Usage.CROSS_ZONE_CONSUME), 1);

        assertThat(refined(1))
                .containsOnlyKeys("written.once.MiBps", "crossZone.produce.MiBps", REPLICATE, "derived." + REPLICATE);
    }

    @Test
    void workThatEndsWithinTheSpanIsOverItsOwnTime() {
        assertThat(refined(0.5)).containsEntry(REPLICATE, 12.0).containsEntry(Names.CROSS_ZONE_PER_BYTE, 14.0 / 3);
    }

    @Test
    void requestsSeenForMostOfTheTimeAreDerivedIfOnlyTheRunWrote() {
        assertThat(seenFor(45, 3))
                .containsEntry("storeRequests.put.rate", 2.0)
                .containsEntry("derived.storeRequests.put.rate", 2.0);
        assertThat(seenFor(20, 3)).doesNotContainKey("storeRequests.put.rate");
        assertThat(seenFor(45, 4)).doesNotContainKey("storeRequests.put.rate");
    }

    /** Of a minute in which the run wrote 3 MiB/s. The servers' partial sums have given no figures. */
    private static Map<String, Double> seenFor(long seconds, long mibpsReceived) {
        Metrics counts = new Metrics();
        counts.count(Metric.BROKERS_WATCHED, seconds * 1_000_000_000);
        counts.count(Usage.ofSystem(Usage.WRITTEN), (seconds * mibpsReceived) << 20);
        counts.count(Usage.ofSystem(Usage.PUTS), 2 * seconds);
        Figures figures = new Figures();
        figures.put("written.once.MiBps", 3.0);
        UsageRules.refine(figures, counts, 60, 60);
        return figures.values();
    }

    private void count(Metric form, double mebibytes) {
        metrics.count(form, Math.round(mebibytes * Figures.MIB));
    }

    private Metric declared(String figure) {
        return new Declarations(UsageRules.declarations(metrics.declared(), refined(1)))
                .find(figure)
                .orElseThrow();
    }

    /** Each count is taken for a rate, over a minute. */
    private Map<String, Double> refined(double busyShare) {
        Figures figures = new Figures();
        metrics.counters().forEach((name, total) -> {
            figures.put(name, metrics.unit(name), total.doubleValue());
            figures.putThroughput(name, metrics.unit(name), total.doubleValue());
        });
        UsageRules.refine(figures, metrics, 60, 60 * busyShare);
        return figures.values();
    }
}
