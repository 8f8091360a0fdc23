package io.openmessaging.benchmark.run.operation;

import io.openmessaging.benchmark.config.OperationsWorkload;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.load.Order;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Created;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.SearchStep;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.run.recording.CompletionWatch;
import io.openmessaging.benchmark.run.recording.Recording;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.run.recording.Scenario;
import io.openmessaging.benchmark.run.recording.Span;
import io.openmessaging.benchmark.run.recording.WarmUpPhase;
import io.openmessaging.benchmark.spi.operation.Operation;
import io.openmessaging.benchmark.worker.OperationCommand;
import io.openmessaging.benchmark.worker.Worker;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The phases of a run of operations: an optional warm-up, then a count or a time. */
public final class OperationsScenario implements Scenario {
    /** Preparing may mean many large uploads. The driver's own timeouts notice a system that is down. */
    private static final Duration PREPARE_LIMIT = Duration.ofHours(6);

    private static final Duration DELETE_LIMIT = Duration.ofMinutes(10);
    private static final DateTimeFormatter STARTED =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final RunSpec spec;
    private final OperationsWorkload workload;
    private final Fleet fleet;
    private final RunListener listener;
    private final List<Worker> performers;
    private final String run =
            STARTED.format(Instant.now()) + "-" + HexFormat.of().toHexDigits(new SecureRandom().nextLong());
    private final OperationCounts counts = new OperationCounts();
    private final CompletionWatch watch;
    private boolean prepared;
    private long workFromNanos;

    public OperationsScenario(RunSpec spec, OperationsWorkload workload, Fleet fleet, RunListener listener) {
        this.spec = spec;
        this.workload = workload;
        this.fleet = fleet;
        this.listener = listener;
        this.performers = fleet.workers().loaded();
        this.watch = new CompletionWatch(Names.OPERATION, workload.stallTimeout(), interval());
    }

    @Override
    public Duration interval() {
        return Scenario.intervalDividing(workload.duration());
    }

    @Override
    public List<String> setUp(Consumer<Created> record) throws InterruptedException {
        workload.type().ifPresent(type -> listener.notice(type.estimate(spec.workload(), performers.size())));
        listener.step("preparing and warming up");
        record.accept(Created.ofObjects("", List.of(run)));
        prepared = true;
        fleet.onEach(
                "preparing " + workload.operation(),
                PREPARE_LIMIT,
                worker -> worker.execute(new OperationCommand.Prepare(shareOf(worker))));
        return List.of();
    }

    private Operation.Share shareOf(Worker worker) {
        return new Operation.Share(
                spec.workload(),
                run,
                performers.indexOf(worker),
                performers.size(),
                workload.concurrency(),
                spec.keep() && !spec.embedded());
    }

    @Override
    public void play(Recording recording) throws InterruptedException {
        if (workload.warmup().isNone()) {
            recording.start(measuredPace(0));
        } else {
            announceWarmUp(true);
            new WarmUpPhase(
                            workload.warmup(),
                            workload.rate(),
                            0,
                            recording,
                            () -> counts.totals().unfinished() == 0,
                            () -> true)
                    .runOut();
            announceWarmUp(false);
            recording.change(at -> measuredPace(isCounted() ? at + CLEAR_OF_CUT_NANOS : at));
        }
        if (isCounted()) {
            recording.begin(PhaseKind.MEASURE, Duration.ZERO, targetRate());
            awaitEnd(recording, count());
        } else {
            recording.play(PhaseKind.MEASURE, workload.duration(), targetRate());
            settle(recording);
        }
    }

    private void announceWarmUp(boolean on) throws InterruptedException {
        fleet.onEach("warming up", PREPARE_LIMIT, worker -> worker.execute(new OperationCommand.WarmingUp(on)));
    }

    private Order measuredPace(long fromNanos) {
        workFromNanos = fromNanos;
        return isCounted()
                ? new Order.Pace(fromNanos, Order.UNLIMITED, workload.rate(), count())
                : new Order.Pace(
                        fromNanos, fromNanos + workload.duration().toNanos(), workload.rate(), Order.UNLIMITED);
    }

    private void awaitEnd(Recording recording, long expected) throws InterruptedException {
        long before = counts.ended();
        recording.playUntil(() -> (double) (counts.ended() - before) / expected, counts::allEndedBy);
    }

    /** What has not ended when the stall timeout is over stays unfinished. */
    private void settle(Recording recording) throws InterruptedException {
        Interval latest;
        do {
            latest = recording.settle();
        } while (!counts.allEndedBy(latest) && failure().isEmpty());
    }

    private boolean isCounted() {
        return workload.duration().isZero();
    }

    private long count() {
        return workload.timed() ? workload.iterations() : performers.size();
    }

    private @Nullable Double targetRate() {
        return workload.rate() > 0 ? workload.rate() : null;
    }

    @Override
    public void observe(Interval interval) {
        counts.add(interval);
        Metrics metrics = interval.metrics();
        watch.observe(
                metrics,
                metrics.counter(Names.COMPLETED) > 0,
                counts.totals().unfinished() > 0 || metrics.counter(Names.OPERATIONS_FAILED) > 0);
    }

    @Override
    public Optional<String> failure() {
        return watch.failure("no operation completed", "they fail", "if one may take this long, raise stallTimeout");
    }

    /** A count ends within an interval; a rate over the whole of that interval would be too low. */
    @Override
    public void refine(Figures figures, Span span, PhaseKind phase) {
        Metrics metrics = span.tally().metrics();
        Long lastEnded = metrics.lastEvents().get(Names.COMPLETED);
        Long lastBegun = metrics.lastEvents().get(Names.BEGUN);
        if (!isCounted()
                || lastEnded == null
                || lastBegun == null
                || !(phase.isSummary() || phase.is(Phase.Trait.STEADY))) {
            return;
        }
        // A schedule of n operations takes n periods, though the last is due after n - 1.
        double scheduled = workload.rate() > 0 ? (lastBegun - workFromNanos) / 1e9 + 1 / workload.rate() : 0;
        double seconds = Math.max(scheduled, (lastEnded - workFromNanos) / 1e9);
        figures.put(Names.COMPLETED_SECONDS, seconds);
        figures.putThroughput(Names.BEGUN, "ops", metrics.counter(Names.BEGUN) / (scheduled > 0 ? scheduled : seconds));
        Stream.of(Names.COMPLETED, Names.SUSTAINED_BYTES)
                .filter(metrics.counters()::containsKey)
                .forEach(name -> figures.putThroughput(name, metrics.unit(name), metrics.counter(name) / seconds));
    }

    @Override
    public Totals totals() {
        return counts.totals();
    }

    @Override
    public List<SearchStep> searchSteps() {
        return List.of();
    }

    @Override
    public void cleanUp() throws InterruptedException {
        if (prepared) {
            fleet.onFirstSurvivor("deleting the objects of run " + run, DELETE_LIMIT, new OperationCommand.Delete(run));
        }
    }
}
