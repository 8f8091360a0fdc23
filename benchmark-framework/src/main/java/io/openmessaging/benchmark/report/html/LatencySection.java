package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.report.wording.FigureText;
import io.openmessaging.benchmark.report.wording.RunText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The percentile curves of the chosen runs, and a table of percentiles for every run. */
final class LatencySection {
    private static final int MAX_OPEN_RUNS = 8;
    private static final List<String> HEADINGS =
            List.of("Run", "Mean", "p50", "p95", "p99", "p99.9", "p99.99", "Max", "Samples");
    private static final List<Statistic> STATISTICS = List.of(
            Statistic.MEAN,
            Statistic.P50,
            Statistic.P95,
            Statistic.P99,
            Statistic.P999,
            Statistic.P9999,
            Statistic.SLOWEST);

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
        if (findings.runs().size() <= MAX_OPEN_RUNS || tables.isEmpty()) {
            blocks.addAll(tables);
        } else {
            blocks.add(new Block.Fold("percentiles", "The percentiles of every run", null, tables));
        }
        return blocks;
    }

    private static List<Block> table(String latency, Findings findings) {
        String missing = Figures.missing(latency);
        boolean anyMissing = findings.runs().stream()
                .anyMatch(run -> run.result().figure(missing).orElse(0.0) > 0);
        FigureText cells = Table.figureCells();
        List<List<Cell>> rows = new ArrayList<>();
        for (NamedRun run : findings.runsBySide()) {
            Map<String, Double> summary = run.result().summary();
            if (summary.containsKey(Statistic.P50.of(latency)) || summary.containsKey(missing)) {
                List<Cell> row = new ArrayList<>(
                        List.of(!run.isValid() ? Cell.link(run).with(RunText.standing(run)) : Cell.link(run)));
                STATISTICS.forEach(statistic -> row.add(Cell.number(cells.cell(statistic.of(latency), summary))));
                Double count = summary.get(Statistic.COUNT.of(latency));
                row.add(count == null && summary.containsKey(missing) ? Cell.count(0) : count(count));
                if (anyMissing) {
                    row.add(count(summary.get(missing)));
                }
                rows.add(row);
            }
        }
        List<String> headings = anyMissing
                ? Stream.concat(HEADINGS.stream(), Stream.of("Missing")).toList()
                : HEADINGS;
        return Table.of(FigureText.title(findings.metric(latency)) + " (ms)", headings, rows)
                .with(cells);
    }

    private static Cell count(@Nullable Double count) {
        return count == null ? Cell.number("unknown") : Cell.count(count.longValue());
    }
}
