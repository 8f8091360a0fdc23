package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.SweptKey;
import io.openmessaging.benchmark.analysis.WorkloadFindings;
import io.openmessaging.benchmark.report.wording.FigureText;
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
                        .map(score -> Chart.Point.of(sweep.place(score.side()), score))
                        .toList();
                lines.add(new Chart.Line(
                        name, bySystem ? findings.ordinal(side) : lines.size(), lines.size() / Chart.COLOURS, points));
            }
            String title = Chart.prefix(workload, findings) + FigureText.title(metric) + " against " + sweep.name()
                    + (rest.isEmpty() ? "" : ", at " + rest);
            String key = Chart.key(scores.stream().flatMap(List::stream).toList());
            blocks.add(Chart.lines(title, axis(sweep), metric.unit(), lines, List.of(), key));
        });
        return blocks;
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
