package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Side;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The judged figure against each swept value, then the other main figures. */
final class SweepSection implements Section {
    private static final int MAX_OPEN_CHARTS = 4;

    @Override
    public String title() {
        return "Sweep";
    }

    @Override
    public List<Block> blocks(Findings findings) {
        List<Block> blocks = new ArrayList<>();
        findings.byWorkload().forEach((workload, sides) -> {
            Measure judged = findings.measure(sides.get(0));
            String prefix = findings.isMixed() ? workload + ": " : "";
            List<Sweep> sweeps = Sweep.of(sides);
            // Two points are a comparison, and have their bars there.
            for (Sweep sweep : sides.size() > 2 ? sweeps : List.<Sweep>of()) {
                List<Block> folded = new ArrayList<>();
                List<Block> main = charts(sweep, judged, prefix, findings);
                if (sweep.equals(sweeps.get(0)) || main.size() <= MAX_OPEN_CHARTS) {
                    blocks.add(new Block.Grid(main));
                } else {
                    folded.addAll(main);
                }
                findings.measures().main().stream()
                        .filter(other -> !other.equals(judged))
                        .forEach(other -> folded.addAll(charts(sweep, other, prefix, findings)));
                if (!folded.isEmpty()) {
                    blocks.add(new Block.Fold(
                            "sweep-" + blocks.size(),
                            prefix + "More figures against " + sweep.name(),
                            null,
                            List.of(new Block.Grid(folded))));
                }
            }
        });
        return blocks;
    }

    /** Several systems get a line each, and a chart for each of the other swept values. One system gets one chart. */
    private static List<Block> charts(Sweep sweep, Measure measure, String prefix, Findings findings) {
        boolean bySystem = findings.hasSeveralSystems();
        Map<String, List<List<Score>>> charts = sweep.lines(measure).stream()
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
                lines.add(new Chart.Line(
                        name,
                        bySystem ? findings.colour(side) : lines.size(),
                        lines.size() / Chart.COLOURS,
                        line.stream()
                                .map(score -> score.point(sweep.place(score.side())))
                                .toList()));
            }
            String title =
                    prefix + measure.title() + " against " + sweep.name() + (rest.isEmpty() ? "" : ", at " + rest);
            blocks.add(Chart.lines(
                    title,
                    sweep.axis(),
                    measure.unit(),
                    lines,
                    List.of(),
                    Score.key(scores.stream().flatMap(List::stream).toList())));
        });
        return blocks;
    }
}
