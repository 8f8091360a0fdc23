package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.config.MessagingWorkload;
import io.openmessaging.benchmark.config.RateScale;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Missing;
import io.openmessaging.benchmark.result.Created;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.SearchStep;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.result.usage.UsageRules;
import io.openmessaging.benchmark.run.fleet.Fleet;
import io.openmessaging.benchmark.run.recording.Cohort;
import io.openmessaging.benchmark.run.recording.FigureRules;
import io.openmessaging.benchmark.run.recording.PlacedClients;
import io.openmessaging.benchmark.run.recording.Recording;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.run.recording.Scenario;
import io.openmessaging.benchmark.run.recording.Span;
import io.openmessaging.benchmark.run.steer.MeasuredTime;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Timeouts;
import io.openmessaging.benchmark.text.Numbers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The phases of a run of producers and consumers. A workload without streams is the case of one. */
public final class MessagingScenario implements Scenario {
    private final MessagingWorkload workload;
    private final RunSpec spec;
    private final List<Fault> faults;
    private final Fleet fleet;
    private final RunListener listener;
    private final Streams streams;
    private final MessagingFigures figures;
    private final List<SearchStep> searchSteps = new ArrayList<>();

    /** The commands are the faults that the run has beside its workload's. */
    public MessagingScenario(RunSpec spec, List<Fault> commands, Fleet fleet, RunListener listener) {
        this.faults = Stream.concat(spec.messaging().faults().stream(), commands.stream())
                .toList();
        this.workload = spec.messaging();
        this.spec = spec;
        this.fleet = fleet;
        this.listener = listener;
        this.streams = new Streams(spec, interval(), fleet, listener);
        this.figures = streams.named().isEmpty() ? streams.first().figures() : new MessagingFigures(workload);
    }

    @Override
    public Duration interval() {
        Stream<Duration> changes =
                workload.pacing().schedule().stream().map(change -> Duration.ofNanos(change.atNanos()));
        return Scenario.intervalDividing(
                Stream.concat(changes, Stream.of(workload.duration(), workload.sampleInterval()))
                        .toArray(Duration[]::new));
    }

    @Override
    public List<String> setUp(Consumer<Created> record) throws InterruptedException {
        return streams.setUp(record);
    }

    @Override
    public PlacedClients clients() {
        return streams.all().stream().map(StreamRun::clients).reduce(PlacedClients.NONE, PlacedClients::plus);
    }

    @Override
    public void play(Recording recording) throws InterruptedException {
        try {
            new MessagingPhases(
                            workload,
                            interval(),
                            recording,
                            streams,
                            figures,
                            streams.first().backlog())
                    .play(this::tried, new MeasuredTime(spec, faults, fleet, recording, listener));
            new Settling(Timeouts.scaled(workload.settleTimeout()), interval(), streams).await(recording);
            for (StreamRun stream : streams.all()) {
                stream.account();
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            streams.closeLedgers();
            throw e;
        }
        streams.closeLedgers();
    }

    /** The rates that are logged do not show a scale, so each trial of one is told. */
    private void tried(SearchStep step) {
        searchSteps.add(step);
        RateScale scale = workload.pacing().scale();
        if (scale.searched()) {
            listener.notice("Trial " + searchSteps.size() + ", at scale " + Numbers.number(scale.at(step.targetRate()))
                    + ": " + step.verdict() + ".");
        }
    }

    @Override
    public void observe(Interval interval) {
        streams.observe(interval);
    }

    @Override
    public Figures sample(Interval interval) {
        Figures sample = Figures.sample(interval);
        sample.removeIf(UsageRules::covers);
        MessagingFigures.addTotal(sample);
        MessagingFigures.evenOutBrokerSums(sample, interval.metrics());
        interval.streams().forEach((name, part) -> sample.putAll(name, MessagingFigures.sampleOfStream(part)));
        return sample;
    }

    @Override
    public Optional<String> failure() {
        return streams.failure();
    }

    @Override
    public Map<String, FigureRules> streams() {
        return Collections.unmodifiableMap(streams.named());
    }

    @Override
    public void refine(Figures summary, Span span, PhaseKind phase) {
        if (streams.named().isEmpty()) {
            streams.first().refine(summary, span, phase);
        } else {
            figures.refine(summary, span, phase);
        }
    }

    @Override
    public Map<String, Missing> missing(Cohort cohort) {
        return streams.missing(cohort);
    }

    @Override
    public OptionalLong lost(Cohort cohort) {
        return streams.lost(cohort);
    }

    @Override
    public Totals totals() {
        return streams.totals();
    }

    @Override
    public List<SearchStep> searchSteps() {
        return List.copyOf(searchSteps);
    }

    @Override
    public void cleanUp() throws InterruptedException {
        streams.cleanUp();
    }
}
