package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Missing;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Created;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.run.recording.Cohort;
import io.openmessaging.benchmark.run.recording.CompletionWatch;
import io.openmessaging.benchmark.run.recording.FigureRules;
import io.openmessaging.benchmark.run.recording.PlacedClients;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.run.recording.Span;
import io.openmessaging.benchmark.run.setup.MessagingSetUp;
import io.openmessaging.benchmark.spi.Timeouts;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** One stream on the coordinator: its topics and clients, the account of its messages, and its figures. */
final class StreamRun implements FigureRules {
    private final MessagingWorkload workload;
    private final MessagingSetUp setUp;
    private final Ledger ledger;
    private final MessagingFigures figures;
    private final BacklogPhases backlog;
    private final Compaction compaction;
    private final CompletionWatch sendWatch;

    StreamRun(RunSpec spec, boolean singlesOutConsumers, Duration interval, Fleet fleet, RunListener listener) {
        this.workload = spec.messaging();
        this.setUp = new MessagingSetUp(spec, singlesOutConsumers, fleet, listener);
        this.ledger = new Ledger(
                workload.readingSubscriptions(),
                workload.groupsApart(),
                workload.names().existing() ? 0 : workload.partitionsPerTopic());
        ledger.expect(setUp.stamps(), setUp.rewriting());
        this.figures = new MessagingFigures(workload);
        this.backlog = new BacklogPhases(spec, fleet, ledger);
        this.compaction = new Compaction(spec, fleet, ledger, setUp);
        this.sendWatch = new CompletionWatch(Names.SEND, Timeouts.scaled(workload.stallTimeout()), interval);
    }

    MessagingWorkload workload() {
        return workload;
    }

    Ledger ledger() {
        return ledger;
    }

    MessagingFigures figures() {
        return figures;
    }

    BacklogPhases backlog() {
        return backlog;
    }

    List<String> setUp(Consumer<Created> record) throws InterruptedException {
        List<String> topics = setUp.create(record);
        ledger.expect(setUp.stamps(), setUp.rewriting());
        return backlog.takeOn(topics);
    }

    PlacedClients clients() {
        return setUp.clients();
    }

    /** After the run has settled. */
    void account() throws InterruptedException {
        backlog.countRemoved();
        compaction.countSuperseded();

        ledger.countGaps(producer -> !setUp.isCompacted(producer));
    }

    void observe(Interval interval) {
        ledger.add(interval);
        backlog.observe(interval);
        compaction.observe(interval);
        Metrics metrics = interval.metrics();
        sendWatch.observe(
                metrics,
                metrics.counter(Names.ACKNOWLEDGED) + metrics.counter(Names.ABORTED) > 0,
                ledger.unfinished() > 0 || metrics.counter(Names.FAILED) > 0);
    }

    Optional<String> failure() {
        return sendWatch.failure(
                "no message was acknowledged",
                "sends fail",
                "is the system down? If it is meant to stall this long, raise stallTimeout");
    }

    @Override
    public void refine(Figures summary, Span span, PhaseKind phase) {
        figures.refine(summary, span, phase);
        backlog.refine(summary, phase);
    }

    @Override
    public Map<String, Missing> missing(Cohort cohort) {
        return new MissingMessages(workload, ledger).of(cohort);
    }

    /** What compaction or retention removed is missing too, but is no loss. */
    long lost(Cohort cohort) {
        return Math.min(
                totals().lost(), LongStream.of(ledger.unreceived(cohort)).sum());
    }

    Totals totals() {
        return ledger.totals(setUp.probes());
    }

    void cleanUp() throws InterruptedException {
        setUp.delete();
    }
}
