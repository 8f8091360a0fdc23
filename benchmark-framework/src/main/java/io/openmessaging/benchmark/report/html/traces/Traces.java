package io.openmessaging.benchmark.report.html.traces;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.MainFigures;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.report.wording.RunText;
import io.openmessaging.benchmark.result.Percentile;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every run's series and percentile curves, thinned to fit the page; {@code traces.js} draws the chosen ones. */
public record Traces(List<Panels.Group> overTime, List<Panels.Group> curves, List<Trace> runs) {
    public static final Traces NONE = new Traces(List.of(), List.of(), List.of());

    // About six bytes a point of a series, and thirteen a point of a curve.
    private static final long MAIN_POINTS = 400_000;
    private static final long OTHER_POINTS = 350_000;
    private static final long CURVE_POINTS = 60_000;
    private static final double SAMPLES_BEYOND = 10;
    private static final Map<Phase.Role, String> MARKS =
            Map.of(Phase.Role.PREPARATION, "unmeasured", Phase.Role.MEASURED, "measured");

    /** A run that is {@code chosen} is drawn at first, and one that {@code leads} is not in a closed fold. */
    record Trace(
            String name,
            String workload,
            int colour,
            boolean chosen,
            boolean leads,
            double measuredFrom,
            double end,
            List<Mark> marks,
            Map<String, Series> series,
            Map<String, Curve> curves,
            @Nullable PartitionChart partitions) {}

    /** The kind is {@code measured}, {@code unmeasured} or {@code event}. */
    record Mark(String label, String kind, double from, double to) {}

    /** Each value covers {@code step} seconds. */
    record Series(
            double step,
            List<@Nullable Number> values,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<WholeIntervals.Span> spans) {}

    /** Points are pairs of nines (3 is 99.9%) and milliseconds. Past {@code trusted} nines there are too few samples. */
    record Curve(@Nullable Double trusted, List<List<Number>> points) {}

    public static Traces of(Findings findings) {
        List<NamedRun> opening = OpeningRuns.of(findings);
        Set<String> chosenIds = opening.stream().map(NamedRun::id).collect(Collectors.toSet());
        List<String> leading = OpeningRuns.leadingWorkloads(opening);
        List<NamedRun> runs = findings.runsBySide();
        MainFigures figures = findings.figures();
        List<Panels.Group> overTime =
                Panels.overTime(names(runs, result -> result.timeline().series().keySet()), findings);
        List<Panels.Group> curves =
                Panels.curves(names(runs, result -> result.percentiles().keySet()), figures);
        Map<Panels.Member, Integer> factors = new LinkedHashMap<>();
        share(MAIN_POINTS, members(overTime.stream().filter(Panels.Group::open).toList()), runs, factors);
        share(
                OTHER_POINTS,
                members(overTime.stream().filter(group -> !group.open()).toList()),
                runs,
                factors);
        int stride = Thinning.factor(
                runs.stream()
                        .flatMap(run -> run.result().percentiles().values().stream())
                        .mapToLong(List::size)
                        .sum(),
                CURVE_POINTS);
        Set<String> rates = factors.keySet().stream()
                .map(Panels.Member::name)
                .filter(name -> figures.metric(name).unit().endsWith("/s"))
                .collect(Collectors.toSet());
        List<Trace> traces = new ArrayList<>();
        for (NamedRun run : runs) {
            RunResult result = run.result();
            String name = !run.isValid() ? run.name() + " (" + RunText.standing(run) + ")" : run.name();
            traces.add(new Trace(
                    name,
                    run.side().workload(),
                    findings.ordinal(run.side()),
                    chosenIds.contains(run.id()),
                    leading.contains(run.side().workload()),
                    result.measuredPhases().stream()
                            .mapToDouble(Phase::startSeconds)
                            .min()
                            .orElse(0),
                    end(result),
                    marks(result),
                    series(result, factors, rates),
                    curves(result, members(curves), stride),
                    PartitionChart.of(result).orElse(null)));
        }
        return new Traces(overTime, curves, traces);
    }

    private static Set<String> names(List<NamedRun> runs, Function<RunResult, Set<String>> names) {
        return runs.stream().flatMap(run -> names.apply(run.result()).stream()).collect(Collectors.toSet());
    }

    private static List<Panels.Member> members(List<Panels.Group> groups) {
        return groups.stream()
                .flatMap(group -> group.panels().stream())
                .flatMap(panel -> panel.members().stream())
                .toList();
    }

    /** All runs are thinned alike, so that none looks steadier than another for it. */
    private static void share(
            long budget, List<Panels.Member> members, List<NamedRun> runs, Map<Panels.Member, Integer> factors) {
        long points = 0;
        for (NamedRun run : runs) {
            for (Panels.Member member : members) {
                points += run.result()
                        .timeline()
                        .series()
                        .getOrDefault(member.name(), List.of())
                        .size();
            }
        }
        int factor = Thinning.factor(points, budget);
        members.forEach(member -> factors.put(member, factor));
    }

    private static Map<String, Series> series(
            RunResult result, Map<Panels.Member, Integer> factors, Set<String> rates) {
        Map<String, Series> series = new LinkedHashMap<>();
        factors.forEach((member, factor) -> {
            WholeIntervals whole = WholeIntervals.of(result, member.name(), rates.contains(member.name()));
            if (!whole.isEmpty()) {
                series.put(
                        member.id(),
                        new Series(
                                result.timeline().stepSeconds() * factor,
                                Thinning.thin(whole.points(), factor, Figures.isOrderStatistic(member.name())),
                                whole.spans()));
            }
        });
        return series;
    }

    private static double end(RunResult result) {
        return result.timeline().stepSeconds() * result.timeline().points();
    }

    private static List<Mark> marks(RunResult result) {
        Stream<Mark> phases = result.phases().stream()
                .map(phase -> new Mark(
                        phase.name(),
                        MARKS.getOrDefault(phase.role(), "event"),
                        phase.startSeconds(),
                        phase.endSeconds()));
        Mark settling = new Mark("settling", "unmeasured", WholeIntervals.loadEnd(result), end(result));
        return Stream.concat(phases, Stream.of(settling).filter(mark -> mark.to() > mark.from()))
                .toList();
    }

    private static Map<String, Curve> curves(RunResult result, List<Panels.Member> members, int stride) {
        Map<String, Curve> curves = new LinkedHashMap<>();
        for (Panels.Member member : members) {
            Double count = result.summary().get(Statistic.COUNT.of(member.name()));
            Curve curve = curve(result.percentiles().getOrDefault(member.name(), List.of()), count, stride);
            if (!curve.points().isEmpty()) {
                curves.put(member.id(), curve);
            }
        }
        return curves;
    }

    /** The maximum has no place on an axis of nines, so it stands where the last sample would: just past the others. */
    private static Curve curve(List<Percentile> percentiles, @Nullable Double count, int stride) {
        List<List<Number>> points = new ArrayList<>();
        double nines = 0;
        for (int i = 0; i < percentiles.size(); i++) {
            Percentile point = percentiles.get(i);
            if (point.percentile() < 100) {
                nines = Math.log10(100 / (100 - point.percentile()));
            } else if (count != null) {
                nines = Math.max(nines, Math.log10(count));
            } else {
                break;
            }
            if (i % stride == 0 || i >= percentiles.size() - 2) {
                points.add(List.of(Thinning.brief(nines), Thinning.brief(point.ms())));
            }
        }
        return new Curve(count == null ? null : Math.log10(Math.max(1, count) / SAMPLES_BEYOND), points);
    }
}
