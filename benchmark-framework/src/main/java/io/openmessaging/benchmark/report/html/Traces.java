package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.MainFigures;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.report.wording.RunText;
import io.openmessaging.benchmark.result.Percentile;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Timeline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Every run's series and percentile curves, thinned to fit the page; {@code traces.js} draws the chosen ones. */
record Traces(List<Panels.Group> overTime, List<Panels.Group> curves, List<Trace> runs) {
    // About six bytes a point of a series, and thirteen a point of a curve.
    private static final long MAIN_POINTS = 400_000;
    private static final long OTHER_POINTS = 350_000;
    private static final long CURVE_POINTS = 60_000;
    private static final double SAMPLES_BEYOND = 10;
    private static final Map<Phase.Role, String> MARKS =
            Map.of(Phase.Role.PREPARATION, "unmeasured", Phase.Role.MEASURED, "measured");

    record Trace(
            String name,
            int colour,
            boolean chosen,
            double end,
            List<Chart.Mark> marks,
            Map<String, Series> series,
            Map<String, Curve> curves) {}

    /** Each value covers {@code step} seconds. */
    record Series(double step, List<@Nullable Number> values) {}

    /** Points are pairs of nines (3 is 99.9%) and milliseconds. Past {@code trusted} nines there are too few samples. */
    record Curve(@Nullable Double trusted, List<List<Number>> points) {}

    static Traces of(Findings findings, Set<String> chosenIds) {
        List<NamedRun> runs = findings.runsBySide();
        MainFigures figures = findings.figures();
        List<Panels.Group> overTime =
                Panels.overTime(names(runs, result -> result.timeline().series().keySet()), figures);
        List<Panels.Group> curves =
                Panels.curves(names(runs, result -> result.percentiles().keySet()), figures);
        Map<Panels.Member, Integer> factors = new LinkedHashMap<>();
        share(MAIN_POINTS, members(overTime.subList(0, 1)), runs, factors);
        share(OTHER_POINTS, members(overTime.subList(1, overTime.size())), runs, factors);
        int stride = Thinning.factor(
                runs.stream()
                        .flatMap(run -> run.result().percentiles().values().stream())
                        .mapToLong(List::size)
                        .sum(),
                CURVE_POINTS);
        List<Trace> traces = new ArrayList<>();
        for (NamedRun run : runs) {
            RunResult result = run.result();
            String name = !run.isValid() ? run.name() + " (" + RunText.standing(run) + ")" : run.name();
            traces.add(new Trace(
                    name,
                    findings.ordinal(run.side()),
                    chosenIds.contains(run.id()),
                    result.timeline().stepSeconds() * result.timeline().points(),
                    marks(result),
                    series(result.timeline(), factors),
                    curves(result, members(curves), stride)));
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

    private static Map<String, Series> series(Timeline timeline, Map<Panels.Member, Integer> factors) {
        Map<String, Series> series = new LinkedHashMap<>();
        factors.forEach((member, factor) -> {
            List<@Nullable Double> points = timeline.series().getOrDefault(member.name(), List.of());
            if (points.stream().anyMatch(Objects::nonNull)) {
                series.put(
                        member.id(),
                        new Series(
                                timeline.stepSeconds() * factor,
                                Thinning.thin(points, factor, Figures.isOrderStatistic(member.name()))));
            }
        });
        return series;
    }

    private static List<Chart.Mark> marks(RunResult result) {
        return result.phases().stream()
                .map(phase -> new Chart.Mark(
                        phase.name(),
                        MARKS.getOrDefault(phase.role(), "event"),
                        phase.startSeconds(),
                        phase.endSeconds()))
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

    /** The place on the page where the series are drawn, on one time axis. */
    static List<Block> timeSection(Findings findings) {
        if (findings.runs().stream()
                .allMatch(run -> run.result().timeline().series().isEmpty())) {
            return List.of();
        }
        String whose = findings.runs().size() > 1 ? " The phases are those of the first run in the legend." : "";
        return List.of(
                Block.note(
                        "Grey stretches are left out of the figures; faults and commands are marked in red." + whose),
                new Block.Paragraph(
                        "note screen", "Drag across a chart to zoom them all, and double-click to go back."),
                new Block.Slot("run-picker"),
                new Block.Slot("time-charts"));
    }
}
