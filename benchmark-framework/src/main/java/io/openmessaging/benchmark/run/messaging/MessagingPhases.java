package io.openmessaging.benchmark.run.messaging;

import static io.openmessaging.benchmark.run.recording.Scenario.CLEAR_OF_CUT_NANOS;

import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.Pacing;
import io.openmessaging.benchmark.config.value.Rate;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.SearchStep;
import io.openmessaging.benchmark.run.recording.Recording;
import io.openmessaging.benchmark.run.recording.StallTimer;
import io.openmessaging.benchmark.run.recording.WarmUpPhase;
import io.openmessaging.benchmark.run.steer.MeasuredTime;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.text.Quantities;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The phases of each shape of messaging run, as orders to the fleet and stretches of the recording. */
final class MessagingPhases {
    private static final Duration READ_ALL_AFTER = Duration.ofSeconds(2);

    private final MessagingWorkload workload;
    private final Pacing pacing;
    private final Recording recording;
    private final Streams streams;
    private final MessagingFigures figures;
    private final BacklogPhases backlog;
    private final Duration interval;

    MessagingPhases(
            MessagingWorkload workload,
            Duration interval,
            Recording recording,
            Streams streams,
            MessagingFigures figures,
            BacklogPhases backlog) {
        this.workload = workload;
        this.pacing = workload.pacing();
        this.interval = interval;
        this.recording = recording;
        this.streams = streams;
        this.figures = figures;
        this.backlog = backlog;
    }

    void play(Consumer<SearchStep> searchSteps, MeasuredTime timed) throws InterruptedException {
        if (workload.onlyReadsExisting()) {
            readExisting();
        } else if (workload.prefillBytes() > 0) {
            prefillAndDrain();
        } else if (workload.rate().kind() == Rate.Kind.SEARCH) {
            searchAndMeasure(searchSteps);
        } else if (workload.messageCount() > 0) {
            sendCount();
        } else if (workload.backlogBytes() > 0) {
            buildAndDrain();
        } else {
            sendForDuration(timed);
        }
    }

    private void sendForDuration(MeasuredTime timed) throws InterruptedException {
        long end = workload.duration().toNanos();
        warmUp(rate(pacing.warmupRate()))
                .runInto(at -> new Order.Pace(
                                at, at + end, workload.rate().perSecond(), Order.UNLIMITED, pacing.schedule())
                        .bursting(workload.arrivals(), at));
        timed.play();
    }

    private WarmUpPhase warmUp(double rate) {
        return new WarmUpPhase(
                        workload.warmup(),
                        rate,
                        streams.workload().readsPerMessage(),
                        recording,
                        () -> streams.unfinished() == 0,
                        () -> streams.backlog() == 0)
                .watching(streams.workload());
    }

    /** A stated warm-up is spent on trials, whose failures do not count until it is over. */
    private void searchAndMeasure(Consumer<SearchStep> steps) throws InterruptedException {
        if (workload.warmup().automatic()) {
            warmUp(pacing.searchStartRate()).runOut();
        } else {
            recording.start();
        }
        recording.begin(PhaseKind.SEARCH, Duration.ZERO, null);
        LoadTrials trials = new LoadTrials(workload, interval, recording, streams, steps);
        double rate = search(trials);
        // Trials leave the pipeline empty, and nothing finishes at the full rate until it has filled again.
        long fill = trials.fillNanos();
        long from = recording.change(
                at -> new Order.Pace(at, at + fill + workload.duration().toNanos(), rate, Order.UNLIMITED)
                        .bursting(workload.arrivals(), at + fill));
        recording.playUntil(from + fill);
        recording.play(PhaseKind.MEASURE, workload.duration(), rate);
    }

    /** That no load meets the objectives is an answer, which the measured time then shows at a load that is carried. */
    private double search(LoadTrials trials) throws InterruptedException {
        try {
            double rate = new RateSearch(trials).find(pacing.searchStartRate());
            figures.found(rate);
            return rate;
        } catch (RateSearch.NoRateHolds none) {
            return trials.rateThatOnlyMissed().orElseThrow(() -> none);
        }
    }

    private void sendCount() throws InterruptedException {
        long count = workload.messageCount();
        double rate = workload.rate().perSecond();
        if (workload.warmup().isNone()) {
            recording.start(new Order.Pace(0, capped(0), rate, count));
        } else {
            warmUp(rate(pacing.warmupRate())).runOut();
            figures.workStarts(CLEAR_OF_CUT_NANOS
                    + recording.change(at -> new Order.Pace(at + CLEAR_OF_CUT_NANOS, capped(at), rate, count)));
        }
        recording.begin(PhaseKind.MEASURE, Duration.ZERO, target(Optional.empty()));
        awaitSent(count);
    }

    private void buildAndDrain() throws InterruptedException {
        long goal = messagesIn(workload.backlogBytes());
        if (workload.warmup().isNone()) {
            recording.steer(new Order.Consume(0, true));
        }
        long from = warmUp(rate(pacing.warmupRate()))
                .runInto(at -> new Order.Pace(at, Order.UNLIMITED, rate(pacing.buildRate()), Order.UNLIMITED));
        recording.steer(new Order.Consume(from, true));
        recording.begin(PhaseKind.BUILD, Duration.ZERO, target(pacing.buildRate()));
        recording.playUntil(() -> (double) streams.backlog() / goal, latest -> streams.backlog() >= goal);
        backlog.prepare(recording, Phase.Role.MEASURED, target(pacing.buildRate()));
        drainAndHold(!pacing.buildRate().equals(pacing.drainRate()));
    }

    private void prefillAndDrain() throws InterruptedException {
        long count = messagesIn(workload.prefillBytes());
        if (workload.warmup().isNone()) {
            recording.start(new Order.Pace(0, Order.UNLIMITED, 0, count), new Order.Consume(0, true));
        } else {
            warmUp(rate(pacing.warmupRate())).runOut();
            recording.steer(new Order.Consume(0, true));
            recording.change(at -> new Order.Pace(at + CLEAR_OF_CUT_NANOS, Order.UNLIMITED, 0, count));
        }
        recording.begin(PhaseKind.PREFILL, Duration.ZERO, null);
        awaitSent(count);
        backlog.prepare(recording, Phase.Role.PREPARATION, null);
        drainAndHold(true);
    }

    private void drainAndHold(boolean newRate) throws InterruptedException {
        boolean producers = workload.producersPerTopic() > 0;
        boolean live = producers && !pacing.drainRate().equals(Optional.of(0.0));
        long at = recording.nextOpportunity();
        recording.steer(new Order.Consume(at, false));
        if (newRate || !live) {
            recording.steer(
                    live
                            ? new Order.Pace(at, Order.UNLIMITED, rate(pacing.drainRate()), Order.UNLIMITED)
                            : new Order.Stop(at));
        }
        recording.playUntil(at);
        figures.workStarts(at);
        if (!backlog.expires()) {
            drain(live);
        }
        if (producers) {
            hold();
        }
    }

    private void drain(boolean live) throws InterruptedException {
        backlog.drainBegins();
        recording.begin(PhaseKind.DRAIN, Duration.ZERO, live ? target(pacing.drainRate()) : null);
        Drain drain = new Drain(workload, interval, streams.backlog(), live);
        recording.playUntil(drain::progress, latest -> backlog.ends(drain, latest));
    }

    private void hold() throws InterruptedException {
        long length = workload.duration().toNanos();
        if (pacing.drainRate().isPresent()) {
            recording.change(
                    at -> new Order.Pace(at, at + length, workload.rate().perSecond(), Order.UNLIMITED));
        } else {
            recording.steer(new Order.Stop(recording.position() + length));
        }
        if (length > 0) {
            recording.play(PhaseKind.HOLD, workload.duration(), target(Optional.empty()));
        }
    }

    /** Nobody knows how much the topics hold, so the read ends when the consumers have gone quiet without lag. */
    private void readExisting() throws InterruptedException {
        recording.start();
        recording.begin(PhaseKind.READY, Duration.ZERO, null);
        long from = recording.change(at -> new Order.Consume(at, false));
        figures.workStarts(from);
        recording.begin(PhaseKind.DRAIN, Duration.ZERO, null);
        StallTimer quiet = new StallTimer(interval);
        while (recording.position() < capped(from)) {
            Interval latest = recording.next(Double.NaN);
            quiet.advance(latest.metrics().counter(Names.RECEIVED) > 0);
            if (latest.lag() == 0 && streams.received() > 0 && quiet.reached(READ_ALL_AFTER)) {
                return;
            }
            if (quiet.reached(latest.lag() == 0 ? Settling.quiet(workload.settleTimeout()) : workload.stallTimeout())
                    && (latest.lag() > 0 || streams.received() == 0)) {
                throw new BenchmarkException(
                        "the consumers received nothing for " + Quantities.format(quiet.length())
                                + (latest.lag() == 0
                                        ? "; are the topics empty?"
                                        : ", though there is more to read; see the log (remote workers keep their own) for their errors"));
            }
        }
    }

    /** Records until the senders are done and their messages have finished. */
    private void awaitSent(long expected) throws InterruptedException {
        long before = streams.acknowledged();
        recording.playUntil(
                () -> (double) (streams.acknowledged() - before) / expected,
                latest -> latest.finished() && streams.unfinished() == 0);
    }

    private long capped(long fromNanos) {
        return workload.duration().isZero()
                ? Order.UNLIMITED
                : fromNanos + workload.duration().toNanos();
    }

    private long messagesIn(long bytes) {
        return (long) Math.ceil((double) bytes / workload.bytesPerMessage());
    }

    /** A phase's own rate, or else the workload's; 0 for flat out. */
    private double rate(Optional<Double> ofPhase) {
        return ofPhase.orElse(workload.rate().perSecond());
    }

    private @Nullable Double target(Optional<Double> ofPhase) {
        return rate(ofPhase) > 0 ? rate(ofPhase) : null;
    }
}
