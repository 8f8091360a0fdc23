package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.Rate;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.SearchStep;
import io.openmessaging.benchmark.result.Totals;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The phases of a run of producers and consumers. */
final class MessagingScenario implements Scenario {
    /** A worker cuts an interval a little late, so work that starts on the dot would begin in the phase before. */
    private static final long CLEAR_OF_CUT_NANOS = 20_000_000;

    private final MessagingWorkload workload;
    private final MessagingSetUp setUp;
    private final Ledger ledger;
    private final MessagingFigures figures;
    private final SendWatch sendWatch;
    private final List<SearchStep> searchSteps = new ArrayList<>();
    private @Nullable Double maxRate;

    MessagingScenario(RunSpec spec, Fleet fleet, RunListener listener) {
        this.workload = spec.messaging();
        this.setUp = new MessagingSetUp(spec, fleet, listener);
        this.ledger = new Ledger(workload.readingSubscriptions(), MessagingSetUp.stamps(workload));
        this.figures = new MessagingFigures(workload);
        this.sendWatch = new SendWatch(workload.stallTimeout(), interval(), ledger);
    }

    @Override
    public Duration interval() {
        java.math.BigInteger millis = Stream.of(
                        Duration.ofSeconds(1), workload.warmup(), workload.duration(), workload.sampleInterval())
                .map(duration -> java.math.BigInteger.valueOf(duration.toMillis()))
                .reduce(java.math.BigInteger.ZERO, java.math.BigInteger::gcd);
        return Duration.ofMillis(millis.longValue());
    }

    @Override
    public List<String> setUp() throws InterruptedException {
        return setUp.create();
    }

    @Override
    public void play(Recording recording) throws InterruptedException {
        if (workload.prefillBytes() > 0) {
            prefillAndDrain(recording);
        } else if (workload.rate().kind() == Rate.Kind.SEARCH) {
            searchAndMeasure(recording);
        } else if (workload.messageCount() > 0) {
            sendCount(recording);
        } else if (workload.backlogBytes() > 0) {
            buildAndDrain(recording);
        } else {
            recording.start(pace(0, workload.warmup().plus(workload.duration()).toNanos(), Order.UNLIMITED));
            warmUp(recording);
            recording.play(Phase.MEASURE, Phase.Role.MEASURED, workload.duration(), targetRate());
        }
        new Settling(workload.settleTimeout(), interval(), ledger).await(recording);
    }

    private void searchAndMeasure(Recording recording) throws InterruptedException {
        recording.start();
        recording.begin(Phase.SEARCH, Phase.Role.PREPARATION, Duration.ZERO, null);
        double rate = new RateSearch(new LoadTrials(workload, interval(), recording, ledger, searchSteps::add)).find();
        maxRate = rate;
        recording.change(at -> new Order.Pace(at, at + workload.duration().toNanos(), rate, Order.UNLIMITED));
        recording.play(Phase.MEASURE, Phase.Role.MEASURED, workload.duration(), rate);
    }

    private void sendCount(Recording recording) throws InterruptedException {
        long count = workload.messageCount();
        if (workload.warmup().isZero()) {
            recording.start(pace(0, capped(0), count));
        } else {
            recording.start(pace(0, workload.warmup().toNanos(), Order.UNLIMITED));
            warmUp(recording);
            awaitSent(recording, 0);
            long from = recording.change(at -> pace(at + CLEAR_OF_CUT_NANOS, capped(at), count));
            figures.workStarts(from + CLEAR_OF_CUT_NANOS);
        }
        recording.begin(Phase.MEASURE, Phase.Role.MEASURED, Duration.ZERO, targetRate());
        awaitSent(recording, count);
    }

    private void buildAndDrain(Recording recording) throws InterruptedException {
        long target = messagesIn(workload.backlogBytes());
        recording.start(
                pace(0, Order.UNLIMITED, Order.UNLIMITED),
                new Order.Consume(workload.warmup().toNanos(), true));
        warmUp(recording);
        recording.begin(Phase.BUILD, Phase.Role.MEASURED, Duration.ZERO, targetRate());
        do {
            recording.next((double) ledger.backlog() / target);
        } while (ledger.backlog() < target);
        figures.workStarts(recording.change(at -> new Order.Consume(at, false)));
        drain(recording);
        hold(recording);
    }

    private void prefillAndDrain(Recording recording) throws InterruptedException {
        long count = messagesIn(workload.prefillBytes());
        recording.start(new Order.Pace(0, Order.UNLIMITED, 0, count), new Order.Consume(0, true));
        recording.begin(Phase.PREFILL, Phase.Role.PREPARATION, Duration.ZERO, null);
        awaitSent(recording, count);
        long at = recording.nextOpportunity();
        recording.steer(new Order.Consume(at, false));
        if (workload.producersPerTopic() > 0) {
            recording.steer(pace(at, Order.UNLIMITED, Order.UNLIMITED));
        }
        recording.playUntil(at);
        figures.workStarts(at);
        drain(recording);
        if (workload.producersPerTopic() > 0) {
            hold(recording);
        }
    }

    private void warmUp(Recording recording) throws InterruptedException {
        if (!workload.warmup().isZero()) {
            recording.play(Phase.WARM_UP, Phase.Role.PREPARATION, workload.warmup(), targetRate());
        }
    }

    private void drain(Recording recording) throws InterruptedException {
        recording.begin(Phase.DRAIN, Phase.Role.MEASURED, Duration.ZERO, targetRate());
        Drain drain = new Drain(workload, interval(), ledger.backlog());
        Interval interval;
        do {
            interval = recording.next(drain.progress());
        } while (!drain.endsWith(interval, ledger.backlog()));
    }

    private void hold(Recording recording) throws InterruptedException {
        recording.steer(
                new Order.Stop(recording.position() + workload.duration().toNanos()));
        if (!workload.duration().isZero()) {
            recording.play(Phase.HOLD, Phase.Role.MEASURED, workload.duration(), targetRate());
        }
    }

    /** Records until the senders are done and their messages have finished. */
    private void awaitSent(Recording recording, long expected) throws InterruptedException {
        long before = ledger.acknowledged();
        Interval interval;
        do {
            interval =
                    recording.next(expected == 0 ? Double.NaN : (double) (ledger.acknowledged() - before) / expected);
        } while (!interval.finished() || ledger.unfinished() > 0);
    }

    private Order pace(long fromNanos, long untilNanos, long count) {
        return new Order.Pace(fromNanos, untilNanos, workload.rate().perSecond(), count);
    }

    private long capped(long fromNanos) {
        return workload.duration().isZero()
                ? Order.UNLIMITED
                : fromNanos + workload.duration().toNanos();
    }

    private long messagesIn(long bytes) {
        return (bytes - 1) / Math.max(1, workload.messageSize()) + 1;
    }

    private @Nullable Double targetRate() {
        return workload.rate().kind() == Rate.Kind.FIXED && workload.producersPerTopic() > 0
                ? workload.rate().perSecond()
                : null;
    }

    @Override
    public void observe(Interval interval) {
        ledger.add(interval);
        sendWatch.observe(interval);
    }

    @Override
    public Optional<String> failure() {
        return sendWatch.failure();
    }

    @Override
    public void refine(Figures summary, Span span, String phase) {
        figures.refine(summary, span, phase);
        if (maxRate != null && phase.isEmpty()) {
            summary.put("maxRate", "msg/s", maxRate);
        }
    }

    @Override
    public Totals totals() {
        return ledger.totals(setUp.probes());
    }

    @Override
    public List<SearchStep> searchSteps() {
        return List.copyOf(searchSteps);
    }

    @Override
    public void cleanUp() throws InterruptedException {
        setUp.delete();
    }
}
