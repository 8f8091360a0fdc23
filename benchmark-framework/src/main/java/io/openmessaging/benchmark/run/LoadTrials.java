package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.config.LatencyLimit;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Tally;
import io.openmessaging.benchmark.result.SearchStep;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Tries rates on the running load. A rate holds when the messages keep up and their median latency does not climb:
 * a queue that grows by 1% of the rate adds 10 ms a second, which shows long before the counts can tell.
 */
final class LoadTrials implements RateSearch.Trials {
    private static final long SECOND_NANOS = 1_000_000_000;
    private static final int SHORT_SECONDS = 3;
    private static final int LONG_SECONDS = 8;
    private static final double KEEPS_UP = 0.9;
    private static final double CLIMB_MICROS_PER_SECOND = 10_000;
    private static final String HELD = "held";
    private static final List<String> KEPT = List.of(
            "publish.rate",
            "publish.count",
            "publish.p50Ms",
            "publish.p99Ms",
            "consume.rate",
            "endToEnd.p50Ms",
            "endToEnd.p99Ms",
            Names.GENERATOR_CPU,
            Names.SENDER_CPU);

    private final MessagingWorkload workload;
    private final Duration interval;
    private final Recording recording;
    private final Ledger ledger;
    private final Consumer<SearchStep> steps;
    private String verdict = "";

    LoadTrials(
            MessagingWorkload workload,
            Duration interval,
            Recording recording,
            Ledger ledger,
            Consumer<SearchStep> steps) {
        this.workload = workload;
        this.interval = interval;
        this.recording = recording;
        this.ledger = ledger;
        this.steps = steps;
    }

    @Override
    public boolean holds(double rate, RateSearch.Length length) throws InterruptedException {
        int seconds = length == RateSearch.Length.SHORT ? SHORT_SECONDS : LONG_SECONDS;
        long start = recording.change(at -> new Order.Pace(at, at + seconds * SECOND_NANOS, rate, Order.UNLIMITED));
        Tally first = new Tally();
        Tally rest = new Tally();
        Tally last = new Tally();
        while (recording.position() < start + seconds * SECOND_NANOS) {
            long second = (recording.position() - start) / SECOND_NANOS;
            Interval latest = recording.next(Double.NaN);
            (second == 0 ? first : rest).add(latest);
            if (second == seconds - 1) {
                last.add(latest);
            }
        }
        Map<String, Double> figures = new TreeMap<>(Figures.summarise(rest).values());
        Optional<LatencyLimit> limit = workload.pacing().latencyLimit();
        verdict = judge(rate, first, rest, last, seconds - 1);
        boolean keptUp = verdict.equals(HELD);
        if (keptUp && limit.isPresent() && !limit.get().holdsIn(figures)) {
            verdict = "the latency limit was broken";
        }
        figures.keySet()
                .removeIf(name ->
                        !KEPT.contains(name) && !limit.map(LatencyLimit::figure).equals(Optional.of(name)));
        steps.accept(new SearchStep(rate, verdict.equals(HELD), verdict, figures));
        recover(rate, keptUp);
        return verdict.equals(HELD);
    }

    /** The first second fills the pipeline, so it counts only as the latency to compare with. */
    private String judge(double rate, Tally first, Tally rest, Tally last, int secondsApart) {
        if (first.metrics().counter(Names.FAILED) + rest.metrics().counter(Names.FAILED) > 0) {
            return "sends failed";
        }
        double expected =
                Math.floor(KEEPS_UP * (rate * secondsApart - rest.metrics().counter(Names.ABORTED)));
        if (rest.metrics().counter(Names.ACKNOWLEDGED) < expected || climbs(Names.PUBLISH, first, last, secondsApart)) {
            return "the producers fell behind";
        }
        if (rest.metrics().counter(Names.RECEIVED) < expected * workload.readingSubscriptions()
                || climbs(Names.END_TO_END, first, last, secondsApart)) {
            return "the consumers fell behind";
        }
        return HELD;
    }

    private static boolean climbs(String latency, Tally first, Tally last, int secondsApart) {
        Optional<Long> before = median(first, latency);
        Optional<Long> after = median(last, latency);
        return before.isPresent()
                && after.isPresent()
                && after.get() - before.get() > CLIMB_MICROS_PER_SECOND * secondsApart;
    }

    private static Optional<Long> median(Tally tally, String latency) {
        return tally.metrics().histogram(latency).map(values -> values.getValueAtPercentile(50));
    }

    /** Waits until what the trial left is gone, or for consumers, until they have nothing more to read. */
    private void recover(double rate, boolean keptUp) throws InterruptedException {
        // The next trial starts an interval or more from now, so a little may still be under way.
        double slack = keptUp ? rate * interval.toMillis() / 1e3 / 4 : 0;
        boolean reading = ledger.backlog() > slack * workload.readingSubscriptions();
        boolean sending = !keptUp || ledger.unfinished() > slack;
        while (sending || reading) {
            Interval latest = recording.next(Double.NaN);
            sending = !latest.finished() || ledger.unfinished() > 0;
            reading = ledger.backlog() > 0 && latest.metrics().counter(Names.RECEIVED) > 0;
        }
    }

    @Override
    public boolean warm() {
        return recording.position() >= workload.warmup().toNanos();
    }

    @Override
    public String lastVerdict() {
        return verdict;
    }
}
