package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.check.bottleneck.Throttling;
import io.openmessaging.benchmark.check.objective.FigureJudge;
import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.metrics.Tally;
import io.openmessaging.benchmark.probe.Compilers;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.SearchStep;
import io.openmessaging.benchmark.run.recording.Recording;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Tries rates on the running load, and lets the system recover after each. */
final class LoadTrials implements RateSearch.Trials {
    private static final long SECOND_NANOS = 1_000_000_000;
    private static final int SHORT_SECONDS = 3;
    private static final int LONG_SECONDS = 8;
    /** A rate above a quota passes until the quota's window has filled. */
    private static final int LONG_QUOTA_WINDOWS = 2;

    private static final double LIGHT_RATE = 50;
    private static final double BUSY_COMPILER_PERCENT = 15;
    /** A JVM that never stops compiling must not keep the search from ending. */
    private static final long COMPILING_NANOS = 180 * SECOND_NANOS;

    private static final List<String> KEPT = Stream.concat(
                    Stream.of(
                            Names.PUBLISH_RATE,
                            Names.CONSUME_RATE,
                            Statistic.COUNT.of(Names.PUBLISH),
                            Names.GENERATOR_CPU,
                            Names.SENDER_CPU),
                    Stream.of(Names.PUBLISH, Names.END_TO_END, Names.END_TO_END_BY_TIMESTAMP)
                            .flatMap(latency -> Stream.of(Statistic.P50.of(latency), Statistic.P99.of(latency))))
            .toList();

    private final MessagingWorkload workload;
    private final Duration interval;
    private final Recording recording;
    private final Streams streams;
    private final Consumer<SearchStep> steps;
    private Trial.Outcome outcome = Trial.Outcome.HELD;
    private long firstTrialNanos = -1;
    /** The p99 without a queue: that of a light load at first, and then the lowest of the trials that held. */
    private double latencySeconds;

    private int longSeconds = LONG_SECONDS;
    private String verdict = outcome.words;
    private String where = "";
    private double highestMissed;
    private boolean anyHeld;
    private boolean warm;

    LoadTrials(
            MessagingWorkload workload,
            Duration interval,
            Recording recording,
            Streams streams,
            Consumer<SearchStep> steps) {
        this.workload = workload;
        this.interval = interval;
        this.recording = recording;
        this.streams = streams;
        this.steps = steps;
    }

    @Override
    public boolean holds(double rate, RateSearch.Length length) throws InterruptedException {
        if (firstTrialNanos < 0) {
            latencySeconds = lightLoadLatency(Math.min(rate, LIGHT_RATE));
            firstTrialNanos = recording.position();
        }
        StreamTrials trial = new StreamTrials(
                streams.workload(),
                rate,
                latencySeconds,
                length == RateSearch.Length.SHORT ? SHORT_SECONDS : longSeconds);
        long start = recording.change(at -> new Order.Pace(
                        at, at + trial.longestSeconds() * SECOND_NANOS, rate, Order.UNLIMITED)
                .bursting(workload.arrivals(), at + Math.max(1, trial.fillSeconds()) * SECOND_NANOS));
        Tally judged = play(trial, start);
        outcome = trial.outcome().orElseThrow();
        where = trial.where();
        warm = start >= workload.warmup().stated().toNanos()
                && (!compilersWereBusy(judged) || start > firstTrialNanos + COMPILING_NANOS);
        if (recover(rate, outcome == Trial.Outcome.HELD).counter(Names.FAILED) > 0 && outcome == Trial.Outcome.HELD) {
            outcome = Trial.Outcome.SENDS_FAILED;
        }
        if (outcome == Trial.Outcome.HELD) {
            double seen = p99Seconds(judged);
            latencySeconds = anyHeld || workload.arrivals().bursts() != null ? Math.min(latencySeconds, seen) : seen;
            anyHeld = true;
        }
        return conclude(rate, judged);
    }

    /** The highest rate that the system kept up with, if an objective is all that stopped the latest trial. */
    OptionalDouble rateThatOnlyMissed() {
        return outcome == Trial.Outcome.MISSED ? OptionalDouble.of(highestMissed) : OptionalDouble.empty();
    }

    /** How long a load takes to fill the system's pipeline, in whole seconds. */
    long fillNanos() {
        return (long) Math.ceil(latencySeconds) * SECOND_NANOS;
    }

    /** Sends for a second and waits for all of it, since an overloaded trial cannot tell latency from its queue. */
    private double lightLoadLatency(double rate) throws InterruptedException {
        if (recording.position() > 0) {
            recording.change(Order.Stop::new);
            awaitIdle(workload.settleTimeout());
        }
        recording.change(at -> new Order.Pace(at, at + SECOND_NANOS, rate, Order.UNLIMITED));
        return p99Seconds(awaitIdle(workload.settleTimeout()));
    }

    /** Returns the seconds after the first in which the pipeline was full. */
    private Tally play(StreamTrials trial, long start) throws InterruptedException {
        Tally judged = Tally.byStream();
        int seconds = 0;
        for (; trial.outcome().isEmpty(); seconds++) {
            Tally second = Tally.byStream();
            while (recording.position() < start + (seconds + 1) * SECOND_NANOS) {
                Interval latest = recording.next(Double.NaN);
                second.add(latest);
                if (seconds >= Math.max(1, trial.fillSeconds())) {
                    judged.add(latest);
                }
            }
            trial.add(second);
        }
        if (seconds < trial.longestSeconds()) {
            recording.change(Order.Stop::new);
        }
        return judged;
    }

    /** Holds the trial to the objectives too, and records it. */
    private boolean conclude(double rate, Tally judged) {
        Map<String, Double> figures = new TreeMap<>(Figures.summarise(judged).values());
        long watchedNanos = judged.metrics().counter(Names.BROKER_WATCHED_NANOS);
        if (watchedNanos > 0) {
            figures.put(Names.BROKER_CORES, (double) judged.metrics().counter(Names.BROKER_CPU_NANOS) / watchedNanos);
        }
        Declarations declared = new Declarations(judged.metrics().declared());
        List<Objective> objectives = streams.workload().objectives();
        Optional<Objective> missed = outcome == Trial.Outcome.HELD
                ? new FigureJudge(figures, Map.of())
                        .firstLimitReached(objectives, declared, true)
                        .map(Judgement::objective)
                : Optional.empty();
        if (missed.isPresent()) {
            outcome = Trial.Outcome.MISSED;
            highestMissed = Math.max(highestMissed, rate);
        }
        Optional<Throttling> quota = Throttling.in(figures, declared).filter(found -> outcome != Trial.Outcome.HELD);
        quota.ifPresent(found -> longSeconds = Math.max(longSeconds, LONG_QUOTA_WINDOWS * found.windowSeconds()));
        verdict = outcome.words
                + missed.map(objective -> " " + objective).orElse(where)
                + quota.map(found -> " under " + found.what()).orElse("");
        figures.keySet()
                .removeIf(name -> !KEPT.contains(name)
                        && !Throttling.isShownBy(name, declared)
                        && Stream.concat(objectives.stream(), missed.stream())
                                .map(Objective::figure)
                                .noneMatch(name::equals));
        steps.accept(new SearchStep(rate, outcome == Trial.Outcome.HELD, verdict, figures, missed.orElse(null)));
        return outcome == Trial.Outcome.HELD;
    }

    private Metrics recover(double rate, boolean keptUp) throws InterruptedException {
        recording.steer(new Order.SkipWork(recording.position()));
        // The next trial starts an interval or more from now, so a little may still be under way.
        double slack = rate * interval.toMillis() / 1e3 / 4;
        return keptUp
                        && streams.unfinished() <= slack
                        && streams.backlog() <= slack * streams.workload().readsPerMessage()
                ? new Metrics()
                : awaitIdle(interval.plusMillis((long) (latencySeconds * 1e3))).metrics();
    }

    /** Returns what came until all sends had finished, and the consumers had read all or been silent for so long. */
    private Tally awaitIdle(Duration patience) throws InterruptedException {
        Tally seen = Tally.byStream();
        Duration silence = Duration.ZERO;
        boolean sending;
        do {
            Interval latest = recording.next(Double.NaN);
            seen.add(latest);
            sending = !latest.finished() || streams.unfinished() > 0;
            silence = sending || latest.metrics().counter(Names.RECEIVED) > 0 ? Duration.ZERO : silence.plus(interval);
        } while (sending || (streams.backlog() > 0 && silence.compareTo(patience) < 0));
        return seen;
    }

    /** That of the slowest stream. */
    private static double p99Seconds(Tally tally) {
        return Stream.concat(Stream.of(tally), tally.streams().values().stream())
                .map(Tally::metrics)
                .flatMap(metrics ->
                        Stream.concat(metrics.histogram(Names.PUBLISH).stream(), metrics.endToEnd().stream()))
                .mapToDouble(micros -> micros.getValueAtPercentile(99) / 1e6)
                .max()
                .orElse(0);
    }

    private static boolean compilersWereBusy(Tally tally) {
        return Compilers.busyPercent(Figures.summarise(tally).values()) > BUSY_COMPILER_PERCENT;
    }

    @Override
    public boolean warm() {
        return warm;
    }

    @Override
    public String lastVerdict() {
        return verdict;
    }
}
