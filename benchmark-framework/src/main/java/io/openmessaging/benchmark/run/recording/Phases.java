package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Metrics;
import io.openmessaging.benchmark.metrics.Missing;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.metrics.StreamNames;
import io.openmessaging.benchmark.metrics.Tally;
import io.openmessaging.benchmark.metrics.Telemetry;
import io.openmessaging.benchmark.result.Percentile;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The phases of a run so far, and their sum over the measured ones. */
public final class Phases {
    /** A message that was due in a phase may be sent up to this long after it. */
    private static final long LATE_SEND_NANOS = 250_000_000;

    private final Scenario scenario;
    private final long intervalNanos;
    private final List<Ended> ended = new ArrayList<>();
    private final List<Open> open = new ArrayList<>();
    private final Map<String, String> units = new TreeMap<>();
    private final Set<Metric> declared = new LinkedHashSet<>();
    private final WorkerShares shares = new WorkerShares(this::ofWorker);
    private final Steadiness steadiness;
    /** The streams that an objective names, and that are therefore watched as the run goes. */
    private final Set<String> bounded;

    private @Nullable Cohort measured;
    private @Nullable Open previous;
    private long intervals;
    private long settlingNanos;

    Phases(Scenario scenario, List<Objective> objectives) {
        this.scenario = scenario;
        this.bounded = objectives.stream()
                .map(objective -> Declarations.source(objective.figure()).split("/", 2)[0])
                .collect(Collectors.toSet());
        this.intervalNanos = scenario.interval().toNanos();
        this.steadiness = new Steadiness(intervalNanos);
    }

    /** The phase starts with the next interval. Only overlays may be open beside another phase. */
    public Open begin(PhaseKind kind, @Nullable Double targetRate) {
        long start = intervals * intervalNanos;
        Open phase = new Open(kind, targetRate, new Cohort(start, intervalNanos));
        if (kind.role() != Phase.Role.OVERLAY) {
            if (previous != null && previous.kind.is(Phase.Trait.PAUSES_CONSUMERS)) {
                // A backlog is missing from the phase that reads it, not from the one that wrote it.
                phase.cohort.addDeliveriesOf(previous.cohort);
                previous.cohort.forgetDeliveries();
            }
            previous = phase;
        }
        if (kind.role() == Phase.Role.MEASURED && measured == null) {
            measured = new Cohort(start, intervalNanos);
            measured.addDeliveriesOf(phase.cohort);
        }
        open.add(phase);
        return phase;
    }

    Open retarget(Open phase, @Nullable Double targetRate) {
        Open changed = new Open(phase.kind, targetRate, phase.cohort);
        open.set(open.indexOf(phase), changed);
        return changed;
    }

    public Phase end(Open phase) {
        open.remove(phase);
        Ended done = new Ended(phase, scenario.missing(phase.cohort), describe(phase));
        ended.add(done);
        return done.phase();
    }

    List<Open> open() {
        return List.copyOf(open);
    }

    void add(Interval interval) {
        intervals++;
        ended.forEach(done -> done.source().cohort.addLater(interval));
        for (Open phase : open) {
            phase.cohort.add(interval);
            if (phase.kind.role() == Phase.Role.MEASURED && measured != null) {
                measured.add(interval);
                shares.add(interval);
                steadiness.add(interval);
            }
        }
        addUnsent(interval);
    }

    void addStragglers(Interval interval, long nanos) {
        settlingNanos += nanos;
        for (Open phase : open) {
            if (phase.kind.role() == Phase.Role.MEASURED && measured != null) {
                phase.cohort.addStragglers(interval);
                measured.addStragglers(interval);
                shares.addStragglers(interval);
            }
        }
        addUnsent(interval);
    }

    private void addUnsent(Interval interval) {
        ended.forEach(done -> done.source().cohort.addUnsent(interval));
        open.forEach(phase -> phase.cohort.addUnsent(interval));
        if (measured != null) {
            measured.addUnsent(interval);
        }
    }

    /** In order of their starts, with the open ones as far as they have come. */
    List<Phase> list() {
        reviseEnded();
        return Stream.concat(ended.stream().map(Ended::phase), open.stream().map(this::describe))
                .sorted(Comparator.comparingDouble(Phase::startSeconds))
                .toList();
    }

    /** A phase's messages can turn out to be missing after it has ended. */
    private void reviseEnded() {
        ended.replaceAll(done -> {
            Map<String, Missing> missing = scenario.missing(done.source().cohort);
            return missing.equals(done.missing()) ? done : new Ended(done.source(), missing, describe(done.source()));
        });
    }

    /** When the first measured phase began, in run time; empty before that. */
    public Optional<Long> measuredFromNanos() {
        return Optional.ofNullable(measured).map(cohort -> cohort.span().startNanos());
    }

    public Map<String, Double> summary() {
        reviseEnded();
        return measured == null ? Map.of() : figures(measured, PhaseKind.SUMMARY, streamsIf(!underWay()));
    }

    /** Of the latencies that the summary has. */
    Map<String, List<Percentile>> percentiles(Map<String, Double> summary) {
        Map<String, List<Percentile>> curves = new TreeMap<>();
        Cohort whole = measured;
        if (whole != null) {
            Map<String, Histogram> latencies = new HashMap<>(whole.metrics().histograms());
            streamsIf(!underWay())
                    .keySet()
                    .forEach(stream -> whole.ofStream(stream)
                            .metrics()
                            .histograms()
                            .forEach((name, histogram) -> latencies.put(StreamNames.of(name, stream), histogram)));
            latencies.forEach((name, histogram) -> {
                if (summary.containsKey(Statistic.COUNT.of(name))) {
                    long missing =
                            summary.getOrDefault(Figures.missing(name), 0.0).longValue();
                    curves.put(name, Percentile.curve(histogram, missing));
                }
            });
        }
        return curves;
    }

    public WorkerShares shares() {
        return shares;
    }

    /** Of every figure given out so far. */
    Map<String, String> units() {
        return units;
    }

    /** Of the figures that came from no interval. */
    Set<Metric> declared() {
        return declared;
    }

    /** A message that never arrived is no one worker's, so a latency that lacks any keeps only its count. */
    private Figures ofWorker(Tally tally) {
        Figures figures = Figures.summarise(tally);
        scenario.refine(figures, new Span(tally, measuredFromNanos().orElse(0L)), PhaseKind.SUMMARY);
        if (measured != null) {
            scenario.missing(measured).forEach((latency, missing) -> {
                if (missing.count() > 0) {
                    Statistic.DURATIONS.forEach(statistic -> figures.removeIf(statistic.of(latency)::equals));
                }
            });
        }
        return figures;
    }

    private Phase describe(Open phase) {
        long start = phase.cohort.span().startNanos();
        return Phase.of(
                phase.kind,
                start / 1e9,
                (phase.cohort.endNanos() - start) / 1e9,
                phase.targetRate,
                figures(phase.cohort, phase.kind, streamsIf(!open.contains(phase))));
    }

    private boolean underWay() {
        return open.stream().anyMatch(phase -> phase.kind.role() != Phase.Role.OVERLAY);
    }

    /** A run is saved every few seconds, and summing up a hundred streams each time would take CPU from the load. */
    private Map<String, FigureRules> streamsIf(boolean over) {
        Map<String, FigureRules> streams = new LinkedHashMap<>(scenario.streams());
        streams.keySet().removeIf(name -> !over && !bounded.contains(name));
        return streams;
    }

    private Map<String, Double> figures(Cohort cohort, PhaseKind phase, Map<String, FigureRules> streams) {
        Figures figures = summarise(scenario, cohort, phase);
        streams.forEach((name, stream) -> figures.putAll(name, summarise(stream, cohort.ofStream(name), phase)));
        if (phase.isSummary()) {
            steadiness.addTo(figures);
            ended.stream()
                    .map(Ended::phase)
                    .filter(one -> one.role() == Phase.Role.OVERLAY)
                    .mapToDouble(Phase::endSeconds)
                    .max()
                    .ifPresent(seconds -> figures.put(Names.FAULTS_END, seconds));
        }
        units.putAll(figures.units());
        declared.addAll(figures.declared());
        return figures.values();
    }

    private Figures summarise(FigureRules rules, Cohort cohort, PhaseKind phase) {
        Figures figures = Figures.summarise(cohort.span().tally());
        countMissing(figures, cohort, rules);
        Telemetry.weighLatencies(figures);
        rules.refine(figures, cohort.span(), phase);
        return figures;
    }

    private void countMissing(Figures figures, Cohort cohort, FigureRules rules) {
        Metrics metrics = cohort.metrics();
        Stream.of(Names.UNSENT, Names.NOT_BEGUN)
                .filter(metrics.counters()::containsKey)
                .forEach(name -> figures.put(name, metrics.unit(name), (double) cohort.unsent()));
        long waitedNanos = intervals * intervalNanos + settlingNanos - cohort.endNanos() - LATE_SEND_NANOS;
        rules.missing(cohort)
                .forEach((latency, missing) -> figures.countMissing(
                        latency,
                        metrics.histogram(latency).orElseGet(Metrics::newHistogram),
                        missing,
                        Math.max(0, waitedNanos / 1000)));
    }

    /** A phase that is over, as it was described when so many of its messages were missing. */
    private record Ended(Open source, Map<String, Missing> missing, Phase phase) {}

    /** A phase under way. */
    public record Open(PhaseKind kind, @Nullable Double targetRate, Cohort cohort) {}
}
