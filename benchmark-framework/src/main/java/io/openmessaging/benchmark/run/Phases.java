package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Tally;
import io.openmessaging.benchmark.probe.Telemetry;
import io.openmessaging.benchmark.result.Percentile;
import io.openmessaging.benchmark.result.Phase;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The phases of a run so far, and their sum over the measured ones. */
final class Phases {
    private final Scenario scenario;
    private final long intervalNanos;
    private final List<Phase> ended = new ArrayList<>();
    private final List<Open> open = new ArrayList<>();
    private final Map<String, String> units = new TreeMap<>();
    private final WorkerShares shares = new WorkerShares(this::ofWorker);
    private final Steadiness steadiness;
    private @Nullable Span measured;
    private long intervals;

    Phases(Scenario scenario) {
        this.scenario = scenario;
        this.intervalNanos = scenario.interval().toNanos();
        this.steadiness = new Steadiness(intervalNanos);
    }

    /** The phase starts with the next interval. Only overlays may be open beside another phase. */
    Open begin(String name, Phase.Role role, @Nullable Double targetRate) {
        long start = intervals * intervalNanos;
        if (role == Phase.Role.MEASURED && measured == null) {
            measured = new Span(new Tally(), start);
        }
        Open phase = new Open(name, role, targetRate, new Span(new Tally(), start));
        open.add(phase);
        return phase;
    }

    Phase end(Open phase) {
        open.remove(phase);
        Phase done = describe(phase);
        ended.add(done);
        return done;
    }

    List<Open> open() {
        return List.copyOf(open);
    }

    void add(Interval interval) {
        intervals++;
        for (Open phase : open) {
            phase.intervals++;
            phase.span.tally().add(interval);
            if (phase.role == Phase.Role.MEASURED && measured != null) {
                measured.tally().add(interval);
                shares.add(interval);
                steadiness.add(interval);
            }
        }
    }

    void addStragglers(Interval interval) {
        for (Open phase : open) {
            if (phase.role == Phase.Role.MEASURED && measured != null) {
                phase.span.tally().addStragglers(interval);
                measured.tally().addStragglers(interval);
                shares.addStragglers(interval);
            }
        }
    }

    /** In order of their starts, with the open ones as far as they have come. */
    List<Phase> list() {
        return Stream.concat(ended.stream(), open.stream().map(this::describe))
                .sorted(Comparator.comparingDouble(Phase::startSeconds))
                .toList();
    }

    /** When the first measured phase began, in run time; empty before that. */
    Optional<Long> measuredFromNanos() {
        return Optional.ofNullable(measured).map(Span::startNanos);
    }

    Map<String, Double> summary() {
        return measured == null ? Map.of() : figures(measured, "");
    }

    /** Of the latencies that the summary has. */
    Map<String, List<Percentile>> percentiles(Map<String, Double> summary) {
        Map<String, List<Percentile>> curves = new TreeMap<>();
        if (measured != null) {
            measured.tally().metrics().histograms().forEach((name, histogram) -> {
                if (summary.containsKey(name + ".count")) {
                    curves.put(name, Percentile.curve(histogram));
                }
            });
        }
        return curves;
    }

    WorkerShares shares() {
        return shares;
    }

    /** Of every figure given out so far. */
    Map<String, String> units() {
        return units;
    }

    private Figures ofWorker(Tally tally) {
        Figures figures = Figures.summarise(tally);
        scenario.refine(figures, new Span(tally, measuredFromNanos().orElse(0L)), "");
        return figures;
    }

    private Phase describe(Open phase) {
        return new Phase(
                phase.name,
                phase.role,
                phase.span.startNanos() / 1e9,
                phase.intervals * intervalNanos / 1e9,
                phase.targetRate,
                figures(phase.span, phase.name));
    }

    private Map<String, Double> figures(Span span, String phase) {
        Figures figures = Figures.summarise(span.tally());
        Telemetry.weighLatencies(figures);
        scenario.refine(figures, span, phase);
        if (phase.isEmpty()) {
            steadiness.addTo(figures);
        }
        units.putAll(figures.units());
        return figures.values();
    }

    /** A phase under way. */
    static final class Open {
        private final String name;
        private final Phase.Role role;
        private final @Nullable Double targetRate;
        private final Span span;
        private long intervals;

        private Open(String name, Phase.Role role, @Nullable Double targetRate, Span span) {
            this.name = name;
            this.role = role;
            this.targetRate = targetRate;
            this.span = span;
        }

        String name() {
            return name;
        }

        Phase.Role role() {
            return role;
        }
    }
}
