package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.report.wording.FigureText;
import io.openmessaging.benchmark.report.wording.RunText;
import io.openmessaging.benchmark.report.wording.Text;
import java.util.ArrayList;
import java.util.List;

/** The percentile curves of the chosen runs, and a table of percentiles for every run. */
final class LatencySection {
    private static final int MAX_OPEN_RUNS = 8;

    private LatencySection() {}

    static List<Block> blocks(Findings findings) {
        List<Block> blocks = new ArrayList<>();
        if (findings.runs().stream().anyMatch(run -> !run.result().percentiles().isEmpty())) {
            if (findings.runs().size() > 1) {
                blocks.add(Block.note("The curves are of the runs chosen for the charts over time."));
            }
            blocks.add(new Block.Slot("curve-charts"));
        }
        List<Block> tables = new ArrayList<>();
        findings.figures().latencies().forEach(latency -> tables.addAll(table(latency, findings)));
        boolean many = findings.runs().size() > MAX_OPEN_RUNS;
        blocks.addAll(Block.foldIf(many, "percentiles", "The percentiles of every run", tables));
        return blocks;
    }

    private static List<Block> table(String latency, Findings findings) {
        String missing = Figures.missing(latency);
        List<NamedRun> runs = findings.runsBySide().stream()
                .filter(run -> run.summary().containsKey(Statistic.P50.of(latency))
                        || run.summary().containsKey(missing))
                .toList();
        FigureText cells = Table.figureCells();
        Columns<NamedRun> table = new Columns<>(runs)
                .add(
                        "Run",
                        run -> run.isValid() ? Cell.link(run) : Cell.link(run).with(RunText.standing(run)));
        for (Statistic statistic : Statistic.DURATIONS.subList(1, Statistic.DURATIONS.size())) {
            String label = statistic.label();
            String heading = Statistic.PERCENTILES.contains(statistic) ? label : Text.capitalised(label);
            table.number(heading, run -> cells.cell(statistic.of(latency), run.summary()));
        }
        table.add(
                "Samples",
                run -> count(run, Statistic.COUNT.of(latency), run.summary().containsKey(missing)));
        if (runs.stream().anyMatch(run -> run.summary().getOrDefault(missing, 0.0) > 0)) {
            table.add("Missing", run -> count(run, missing, false));
        }
        return table.titled(FigureText.title(findings.metric(latency)) + " (ms)")
                .with(cells);
    }

    private static Cell count(NamedRun run, String figure, boolean noneIfAbsent) {
        Double count = run.summary().get(figure);
        return count != null ? Cell.count(count.longValue()) : Cell.number(noneIfAbsent ? "0" : "unknown");
    }
}
