package io.openmessaging.benchmark.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FiguresTest {
    @Test
    void aRateIsEachWorkersCountOverItsOwnTime() {
        Interval interval =
                Interval.merge(0, Map.of("a", snapshot(1_000_000_000, 100, 1), "b", snapshot(2_000_000_000, 100, 1)));

        assertThat(Figures.summarise(Tally.of(interval)).values())
                .containsEntry("disk.rate@a.b/sda", 150.0)
                .containsEntry("disk.operations@a.b/sda", 200.0);
        assertThat(Figures.sample(interval).values()).containsEntry("disk.rate@a.b/sda", 150.0);
    }

    @Test
    void percentilesComeFromTheMergedSamples() {
        Interval interval = Interval.merge(0, Map.of("a", snapshot(1, 990, 1), "b", snapshot(1, 10, 2000)));

        assertThat(Figures.summarise(Tally.of(interval)).values())
                .containsEntry("fetch.p99Ms", 0.001)
                .containsEntry("fetch.p999Ms", 2.0);
    }

    @Test
    void causesThatDifferOnlyInNumbersAreOneButStatusesAreNot() {
        Metrics metrics = new Metrics();
        List.of("Expiring 3 records after 1200 ms", "Expiring 17 records after 1201 ms", "status 503", "status 500")
                .forEach(cause -> metrics.error("send", cause, 1));

        assertThat(metrics.errors().get("send"))
                .containsOnly(
                        entry("Expiring 3 records after 1200 ms", 2L),
                        entry("status 503", 1L),
                        entry("status 500", 1L));
    }

    @Test
    void aHostThatDroppedOutLeavesNoMeanForTheWholeTime() {
        Snapshot monitor = snapshot(1, 0, 0);
        monitor.metrics().gauge("disk.busyPercent@gone/sda", "%", 3);
        Tally tally = Tally.of(Interval.merge(0, Map.of("load", snapshot(1, 1, 1), "gone", monitor)));
        assertThat(Figures.summarise(tally).values()).containsKey("disk.busyPercent@gone/sda");

        tally.add(Interval.merge(1, Map.of("load", snapshot(1, 1, 1))));
        assertThat(Figures.summarise(tally).values()).doesNotContainKey("disk.busyPercent@gone/sda");
    }

    private static Snapshot snapshot(long nanos, int operations, long micros) {
        Metrics metrics = new Metrics();
        metrics.count("disk.operations@a.b/sda", "op", operations);
        IntStream.range(0, operations).forEach(i -> metrics.time("fetch", micros * 1000));
        return new Snapshot(0, nanos, metrics, List.of(), false, 0);
    }
}
