package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.metrics.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The percentile curves of the chosen runs, and a table of percentiles for every run. */
final class LatencySection implements Section {
    private static final int MAX_OPEN_RUNS = 8;
    private static final List<String> HEADINGS =
            List.of("Run", "Mean", "p50", "p95", "p99", "p99.9", "p99.99", "Max", "Samples");
    private static final List<String> STATISTICS =
            List.of("avgMs", "p50Ms", "p95Ms", "p99Ms", "p999Ms", "p9999Ms", "maxMs");

    @Override
    public String title() {
        return "Latency";
    }

    @Override
    public List<Block> blocks(Findings findings) {
        List<Block> blocks = new ArrayList<>();
        if (findings.runs().stream().anyMatch(run -> !run.result().percentiles().isEmpty())) {
            if (findings.runs().size() > 1) {
                blocks.add(Block.note("The curves are of the runs chosen for the charts over time."));
            }
            blocks.add(new Block.Slot("curve-charts"));
        }
        List<Block> tables = new ArrayList<>();
        findings.measures().latencies().forEach(latency -> tables.addAll(table(latency, findings)));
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
        List<List<Cell>> rows = new ArrayList<>();
        for (Run run : findings.runs()) {
            Map<String, Double> summary = run.result().summary();
            if (summary.containsKey(latency + ".p50Ms") || summary.containsKey(missing)) {
                List<Cell> row = new ArrayList<>(List.of(
                        run.flaw().isPresent() ? run.link().with(run.outcome().text()) : run.link()));
                STATISTICS.forEach(statistic -> row.add(
                        findings.measures().named(latency + "." + statistic).cell(summary)));
                Double count = summary.get(latency + ".count");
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
        Table table = Table.of(Words.capitalised(Measure.latency(latency)) + " (ms)", headings, rows);
        return rows.isEmpty()
                ? List.of()
                : Stream.concat(Stream.of(table), Measure.footnote(rows)).toList();
    }

    private static Cell count(@Nullable Double count) {
        return count == null ? Cell.number("unknown") : Cell.count(count.longValue());
    }
}
