package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Tally;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** How total throughput varies from one whole second to the next, in constant memory. */
final class Steadiness {
    private static final long SECOND_NANOS = 1_000_000_000;

    private final long intervalsPerSecond;
    private final SummaryStatistics seconds = new SummaryStatistics();
    private Tally second = new Tally();
    private long intervals;

    Steadiness(long intervalNanos) {
        intervalsPerSecond = Math.max(1, SECOND_NANOS / intervalNanos);
    }

    void add(Interval interval) {
        second.add(interval);
        if (++intervals % intervalsPerSecond == 0) {
            seconds.addValue((second.perSecond(Names.ACKNOWLEDGED_BYTES) + second.perSecond(Names.RECEIVED_BYTES))
                    / Figures.MIB);
            second = new Tally();
        }
    }

    /** Only for a load that is the same throughout: work of a fixed size, or a backlog, varies by design. */
    void addTo(Figures summary) {
        boolean uniform = Stream.of(Names.PUBLISH_SECONDS, Names.CONSUME_SECONDS, Names.DRAIN_SECONDS)
                .allMatch(took -> summary.get(took).isEmpty());
        if (uniform && seconds.getN() > 1 && seconds.getMean() > 0) {
            summary.put(Names.TOTAL_PEAK, seconds.getMax());
            summary.put(Names.TOTAL_VARIATION, 100 * seconds.getStandardDeviation() / seconds.getMean());
        }
    }
}
