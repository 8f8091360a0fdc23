package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Estimate;
import io.openmessaging.benchmark.analysis.Fairness;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.SweptKey;
import io.openmessaging.benchmark.analysis.WorkloadFindings;
import io.openmessaging.benchmark.analysis.choice.Choice;
import io.openmessaging.benchmark.analysis.choice.PointOutcome;
import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.report.wording.ChoiceText;
import io.openmessaging.benchmark.report.wording.FigureText;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The figures that the sweep bears on against each swept value, then the other main figures. */
final class SweepSection {
    private static final int MAX_OPEN_CHARTS = 4;
    private static final double LOG_SPREAD = 8;

    private static final String CHOICE_KEY = "Hollow: the choice found that the point missed, or left it undecided."
            + " Means and 95% intervals leave out a point's runs that are in doubt, where it has others.";

    private SweepSection() {}

    static List<Block> blocks(Findings findings) {
        List<Block> blocks = new ArrayList<>();
        for (WorkloadFindings workload : findings.workloads()) {
            // Two points are a comparison, and have their bars there.
            for (SweptKey sweep : workload.sides().size() > 2 ? workload.sweeps() : List.<SweptKey>of()) {
                List<Block> folded = new ArrayList<>();
                List<Block> main = charts(sweep, workload.judged(), workload, findings);
                if (!sweep.equals(workload.sweeps().get(0)) && main.size() > MAX_OPEN_CHARTS) {
                    folded.addAll(main);
                    main.clear();
                }
                for (Metric other : Chart.others(workload, findings, true)) {
                    List<Block> charts = charts(sweep, other, workload, findings);
                    if (charts.size() == 1 && sweep.equals(workload.sweeps().get(0))) {
                        main.addAll(charts);
                    } else {
                        folded.addAll(charts);
                    }
                }
                blocks.add(new Block.Grid(main));
                Chart.others(workload, findings, false)
                        .forEach(other -> folded.addAll(charts(sweep, other, workload, findings)));
                if (!folded.isEmpty()) {
                    String summary = Chart.prefix(workload, findings) + "More figures against " + sweep.name();
                    blocks.add(Block.fold("sweep-" + blocks.size(), summary, List.of(new Block.Grid(folded))));
                }
            }
        }
        return blocks;
    }

    /** Several systems get a line each, and a chart for each of the other swept values. One system gets one chart. */
    private static List<Block> charts(SweptKey sweep, Metric metric, WorkloadFindings workload, Findings findings) {
        List<Choice> choices = Choice.of(findings);
        boolean bySystem = findings.hasSeveralSystems();
        Map<String, List<List<Score>>> charts = sweep.lines(Score.of(workload.sides(), metric)).stream()
                .collect(Collectors.groupingBy(
                        line -> bySystem ? sweep.rest(line.get(0).side()) : "",
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<Block> blocks = new ArrayList<>();
        charts.forEach((rest, scores) -> {
            List<Chart.Line> lines = new ArrayList<>();
            for (List<Score> line : scores) {
                Side side = line.get(0).side();
                String name = bySystem || sweep.rest(side).isEmpty() ? findings.system(side) : sweep.rest(side);
                List<Chart.Point> points = line.stream()
                        .map(score -> point(sweep.place(score.side()), score, choices))
                        .toList();
                lines.add(new Chart.Line(
                        name, bySystem ? findings.ordinal(side) : lines.size(), lines.size() / Chart.COLOURS, points));
            }
            String title = Chart.prefix(workload, findings) + FigureText.title(metric) + " against " + sweep.name()
                    + (rest.isEmpty() ? "" : ", at " + rest);
            List<Score> all = scores.stream().flatMap(List::stream).toList();
            String key = all.stream().allMatch(score -> score.side().aim().goal() == null)
                    ? Chart.key(all)
                    : (Chart.direction(metric) + " " + CHOICE_KEY).strip();
            blocks.add(Chart.lines(title, axis(sweep), metric.unit(), lines, List.of(), key));
        });
        return blocks;
    }

    /** A point of a choice is drawn as the choice judged it, from the runs that it counted. */
    private static Chart.Point point(double x, Score score, List<Choice> choices) {
        Side side = score.side();
        String figure = score.metric().name();
        RunResult run = side.runsWith(figure).get(0);
        for (Choice choice : choices) {
            for (PointOutcome point : choice.points()) {
                if (point.runs().stream().anyMatch(own -> own.placement().equals(run.placement()))) {
                    List<RunResult> counted =
                            point.counted(new Goal.Figure(figure, choice.goal().caseOf(run.placement())));
                    Side sound = new Side(side.name(), counted, side.labels());
                    Estimate estimate = Estimate.of(sound, figure).orElse(score.estimate());
                    boolean out = point.obstacle().isPresent();
                    return new Chart.Point(
                            x,
                            estimate.mean(),
                            estimate.low(),
                            estimate.high(),
                            out,
                            out || point.standing() == PointOutcome.Standing.CHOSEN
                                    ? point.standing().toString()
                                    : null,
                            Text.count(estimate.runs(), "run")
                                    + (out
                                            ? "; " + ChoiceText.reason(choice, point)
                                            : Fairness.doubt(sound, figure)
                                                    .map(why -> "; " + why)
                                                    .orElse("")));
                }
            }
        }
        return Chart.Point.of(x, score);
    }

    /** Logarithmic where the values grow by factors, as 1, 2, 4, 8 do, and not by steps. */
    private static Chart.Axis axis(SweptKey sweep) {
        List<Chart.Tick> ticks = sweep.places().entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(value -> new Chart.Tick(value.getValue(), value.getKey()))
                .toList();
        double[] at = ticks.stream().mapToDouble(Chart.Tick::at).toArray();
        int last = at.length - 1;
        boolean log = sweep.isNumeric()
                && last > 1
                && at[0] > 0
                && at[last] / at[0] >= LOG_SPREAD
                && at[last] - at[last - 1] > 3 * (at[1] - at[0]);
        return new Chart.Axis(sweep.name(), log ? "log scale" : "", log ? "log" : "linear", ticks);
    }
}
