package io.openmessaging.benchmark.run.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Snapshot;
import io.openmessaging.benchmark.metrics.Tally;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.run.recording.Span;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Settings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BrokerSumsTest {
    private static final long SECOND = 1_000_000_000;

    @Test
    void sumsThatCoverTheTimeGiveTheCostOfAMessage() {
        assertThat(summaryOfTenSeconds(11))
                .containsEntry("broker.cpuCores", 0.5)
                .containsEntry("broker.cpuNsPerMessage", 500_000.0)
                .containsEntry("broker.flushes", 1_000.0);
    }

    @Test
    void partOfATotalIsLeftOut() {
        assertThat(summaryOfTenSeconds(6))
                .containsKey("publish.rate")
                .doesNotContainKeys("broker.flushes", "broker.cpuCores", "broker.cpuNsPerMessage");
    }

    @Test
    void aReadingThatCoversTwoIntervalsIsNoBurst() {
        Interval slow = interval(1, 2);
        Figures sample = Figures.sample(slow);
        MessagingFigures.evenOutBrokerSums(sample, slow.metrics());

        assertThat(sample.values())
                .containsEntry("broker.flushes.perSecond", 100.0)
                .containsEntry("broker.cpuCores", 0.5);
    }

    private static Map<String, Double> summaryOfTenSeconds(long watchedSeconds) {
        Tally tally = Tally.of(interval(10, watchedSeconds));
        Figures figures = Figures.summarise(tally);
        new MessagingFigures(Lab.spec(Settings.EMPTY).messaging())
                .refine(figures, new Span(tally, 0), PhaseKind.SUMMARY);
        return figures.values();
    }

    /** Each second has 1,000 messages, 100 flushes and half a core. */
    private static Interval interval(long seconds, long watchedSeconds) {
        Metrics metrics = new Metrics();
        metrics.count(Names.ACKNOWLEDGED, "msg", 1_000 * seconds);
        metrics.count(Names.BROKER_WATCHED_NANOS, "ns", watchedSeconds * SECOND);
        metrics.count(Names.BROKER_CPU_NANOS, "ns", watchedSeconds * SECOND / 2);
        metrics.count(
                Metric.of("broker.flushes", "flushes", Metric.Better.NEITHER, "flushes")
                        .with(Metric.Trait.BROKER_SUM),
                100 * watchedSeconds);
        return Interval.merge(0, Map.of("worker", new Snapshot(0, seconds * SECOND, metrics, List.of(), false, 0)));
    }
}
