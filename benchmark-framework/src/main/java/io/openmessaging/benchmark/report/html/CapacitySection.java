package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.config.RateScale;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.report.wording.FigureText;
import io.openmessaging.benchmark.report.wording.RunText;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.SearchStep;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Latency against throughput for the steps of each rate search, with the highest rate that held as the knee. */
final class CapacitySection {
    private static final int MAX_OPEN_RUNS = 4;
    private static final Cell HELD = Cell.verdict(Check.Verdict.PASS, "yes");
    private static final Cell NOT_HELD = Cell.verdict(Check.Verdict.FAIL, "no");

    private CapacitySection() {}

    static List<Block> blocks(Findings findings) {
        List<Block> blocks = new ArrayList<>();
        List<NamedRun> searches = findings.runsBySide().stream()
                .filter(run -> !run.result().search().isEmpty())
                .toList();
        for (NamedRun run : searches) {
            Metric latency = findings.metric(limited(run.result()));
            boolean open = searches.size() <= MAX_OPEN_RUNS;
            List<Block> folded = new ArrayList<>();
            chart(run, latency, findings).ifPresent((open ? blocks : folded)::add);
            folded.add(steps(run.result(), latency));
            String summary = open ? "The steps of the search" : run.name();
            blocks.add(new Block.Fold("search-" + run.id(), summary, open ? null : Cell.standing(run), folded));
        }
        return blocks;
    }

    /** The first latency that an objective names, or else the best that the steps have. */
    private static String limited(RunResult result) {
        Stream<String> named = result.spec().resolved().objectives().stream()
                .map(Objective::figure)
                .filter(figure -> result.metric(figure).is(Metric.Trait.LATENCY));
        return Stream.concat(named, Stream.of(Statistic.P99.of(Names.END_TO_END)))
                .filter(name ->
                        result.search().stream().anyMatch(step -> step.summary().containsKey(name)))
                .findFirst()
                .orElse(Statistic.P99.of(Names.PUBLISH));
    }

    private static Optional<Block> chart(NamedRun run, Metric latency, Findings findings) {
        RunResult result = run.result();
        List<Chart.Point> points = new ArrayList<>();
        for (SearchStep step : result.search().stream()
                .sorted(Comparator.comparingDouble(SearchStep::targetRate))
                .toList()) {
            Double ms = step.summary().get(latency.name());
            Double rate = step.summary().get(Names.PUBLISH_RATE);
            if (ms != null && rate != null) {
                points.add(new Chart.Point(
                        rate,
                        ms,
                        null,
                        null,
                        !step.held(),
                        null,
                        "asked for " + Numbers.number(step.targetRate()) + ": " + step.verdict()));
            }
        }
        if (points.isEmpty()) {
            return Optional.empty();
        }
        List<Chart.Mark> knee = result.figure(Names.MAX_RATE).filter(rate -> run.isValid()).stream()
                .map(rate -> new Chart.Mark("knee: " + Numbers.number(rate), "event", rate, rate))
                .toList();

        String note = "Hollow points did not hold."
                + result.spec().resolved().objectives().stream()
                        .map(bound -> " An objective is " + bound + ".")
                        .collect(Collectors.joining())
                + RunText.flaw(run)
                        .map(flaw -> " No knee is marked, because the run " + flaw + ".")
                        .orElse("");
        return Optional.of(Chart.lines(
                FigureText.title(latency) + " against throughput",
                new Chart.Axis(
                        "Rate reached", findings.metric(Names.PUBLISH_RATE).unit(), "linear", List.of()),
                "ms",
                List.of(new Chart.Line(run.name(), findings.ordinal(run.side()), 0, points)),
                knee,
                note));
    }

    private static Block steps(RunResult result, Metric latency) {
        Columns<SearchStep> columns = new Columns<>(result.search());
        RateScale scale = result.messaging().pacing().scale();
        if (scale.searched()) {
            columns.number("Scale", step -> Numbers.number(scale.at(step.targetRate())));
        }
        return columns.number("Rate asked for", step -> Numbers.number(step.targetRate()))
                .number("Rate reached", step -> Text.number(step.summary().get(Names.PUBLISH_RATE)))
                .number(
                        FigureText.heading(latency),
                        step -> Text.number(step.summary().get(latency.name())))
                .add("Held", step -> step.held() ? HELD : NOT_HELD)
                .text("Why", SearchStep::verdict)
                .titled(null);
    }
}
