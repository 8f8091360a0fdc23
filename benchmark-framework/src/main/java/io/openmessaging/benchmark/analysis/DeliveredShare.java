package io.openmessaging.benchmark.analysis;

import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import java.util.stream.Stream;

/** How much of what was due a side acknowledged and delivered. What the judged figure already lacks is not counted. */
final class DeliveredShare {
    /** A healthy run ends with a few messages due, and the rate check allows as much. */
    private static final double UNSENT_WHEN_HEALTHY = 0.01;
    /** Flat out, consumers that keep up still trail by what is under way. */
    private static final double KEPT_UP = 0.9;

    private DeliveredShare() {}

    /** From 0 to 1: the mean over the runs that count. */
    static double of(Side side, String figure) {
        Metric metric = side.metric(figure);
        return side.runsWith(figure).stream()
                .mapToDouble(run -> acknowledged(run, metric) * received(run, metric))
                .average()
                .orElse(1);
    }

    /** From the summary, since the totals include a search's trials, which are meant to overload the system. */
    private static double acknowledged(RunResult run, Metric metric) {
        double done = sum(run, Names.ACKNOWLEDGED, Names.COMPLETED);
        double failed =
                sum(run, Names.FAILED, Names.OPERATIONS_FAILED) + run.totals().unfinished();
        double unsent = sum(run, Names.UNSENT, Names.NOT_BEGUN);
        boolean unsentCounts = !metric.is(Metric.Trait.THROUGHPUT) && unsent > UNSENT_WHEN_HEALTHY * done;
        return share(done, failed + (unsentCounts ? unsent : 0));
    }

    private static double received(RunResult run, Metric metric) {
        Totals totals = run.totals();
        double distinct = (double) (totals.received() - totals.duplicated());
        return metric.is(Metric.Trait.THROUGHPUT) && metric.is(Metric.Trait.OF_CONSUMERS)
                ? share(distinct + totals.unread(), (double) totals.lost())
                : Math.min(share(distinct, (double) (totals.lost() + totals.unread())), readInTime(run));
    }

    /** Consumers that catch up once the producers have stopped leave nothing unread, and yet did not keep up. */
    private static double readInTime(RunResult run) {
        boolean keptTarget = !run.phases().isEmpty() && !run.closedLoop() && !run.found(Check.Finding.SATURATED);
        if (keptTarget || run.has(Phase.Trait.HOLDS_BACKLOG)) {
            return 1;
        }
        return run.streams().values().stream()
                .mapToDouble(DeliveredShare::readShare)
                .min()
                .orElseGet(() -> readShare(run));
    }

    /** Of a run, or of one stream, whose shortfall may vanish in the total. */
    private static double readShare(RunResult run) {
        double offered = sum(run, Names.PUBLISH_RATE) * run.spec().resolved().readsPerMessage();
        if (offered == 0) {
            return 1;
        }
        return run.figure(Names.CONSUME_RATE)
                .map(read -> read / offered)
                .filter(share -> share < KEPT_UP)
                .orElse(1.0);
    }

    private static double share(double done, double missing) {
        return missing == 0 ? 1 : done / (done + missing);
    }

    private static double sum(RunResult run, String... figures) {
        return Stream.of(figures)
                .mapToDouble(name -> run.figure(name).orElse(0.0))
                .sum();
    }
}
