package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Estimate;
import io.openmessaging.benchmark.analysis.RegressionGate;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.trend.Trend;
import io.openmessaging.benchmark.analysis.trend.Trends;
import io.openmessaging.benchmark.report.gate.GateCase;
import io.openmessaging.benchmark.report.gate.GateSummary;
import io.openmessaging.benchmark.report.html.traces.Traces;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.spi.Check;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The page of a series of results: the gate's verdict, and each figure over the nights with its levels. */
public final class TrendPage {
    private TrendPage() {}

    public static byte[] of(Trends trends, GateSummary summary) {
        Templates templates = new Templates();
        List<Block> answer = new ArrayList<>(List.of(Block.callout(verdict(summary.answer()), summary.verdict())));
        answer.add(new Columns<>(summary.cases())
                .text("Held to", GateCase::name)
                .add("Outcome", each -> outcome(verdict(each.answer())))
                .text("Configuration", GateCase::configuration)
                .text("Found", GateCase::detail)
                .titled(null));
        List<Block> charts = trends.trends().stream().flatMap(TrendPage::blocks).toList();
        return templates
                .page(
                        "Trend",
                        Text.count(trends.nights(), "result"),
                        List.of(
                                new Templates.Part("answer", "Answer", templates.html(answer)),
                                new Templates.Part("trend", "Trend", templates.html(charts))),
                        Templates.json(new Traces(List.of(), List.of(), List.of())))
                .getBytes(StandardCharsets.UTF_8);
    }

    private static Cell outcome(Check.Verdict verdict) {
        return Cell.verdict(verdict, verdict.toString());
    }

    private static Check.Verdict verdict(RegressionGate.Answer answer) {
        return switch (answer) {
            case NO_WORSE -> Check.Verdict.PASS;
            case CANNOT_TELL -> Check.Verdict.UNKNOWN;
            case INVALID, WORSE -> Check.Verdict.FAIL;
        };
    }

    private static Stream<Block> blocks(Trend trend) {
        List<Side> nights = trend.nights();
        List<Chart.Point> points = new ArrayList<>();
        List<Chart.Point> levels = new ArrayList<>();
        List<Chart.Mark> changes = new ArrayList<>();
        for (int i = 0; i < nights.size(); i++) {
            point(trend, i).ifPresent(points::add);
        }
        for (int i = 0; i < trend.levels().size(); i++) {
            Trend.Level level = trend.levels().get(i);
            int last = i + 1 < trend.levels().size() ? trend.levels().get(i + 1).from() : nights.size();
            IntStream.of(level.from() + 1, last)
                    .forEach(x -> levels.add(new Chart.Point(x, level.mean(), null, null, false, null, null)));
            if (i > 0) {
                changes.add(
                        new Chart.Mark(nights.get(level.from()).name(), "event", level.from() + 1, level.from() + 1));
            }
        }
        List<Chart.Line> lines = Stream.of(
                        new Chart.Line("Result", 0, 0, points), new Chart.Line("Level", 1, 1, levels))
                .filter(line -> !line.points().isEmpty())
                .toList();
        Chart chart = Chart.lines(
                trend.configuration() + ": " + trend.metric().words(),
                new Chart.Axis(
                        "Result, from " + nights.get(0).name() + " to "
                                + trend.latest().name(),
                        "",
                        "linear",
                        List.of()),
                trend.metric().unit(),
                lines,
                changes,
                trend.excluded().isEmpty() ? "" : "Hollow points do not count.");
        Stream<Block> reasons = trend.excluded().values().stream().map(why -> Block.note("Left out: " + why + "."));
        return Stream.concat(Stream.<Block>of(chart).filter(drawn -> !points.isEmpty()), reasons);
    }

    private static Optional<Chart.Point> point(Trend trend, int index) {
        Side night = trend.nights().get(index);
        String exclusion = trend.excluded().get(night.name());
        return Estimate.of(night, trend.metric().name())
                .map(mean -> new Chart.Point(
                        index + 1,
                        mean.mean(),
                        null,
                        null,
                        exclusion != null,
                        null,
                        Objects.requireNonNullElse(exclusion, night.name())));
    }
}
