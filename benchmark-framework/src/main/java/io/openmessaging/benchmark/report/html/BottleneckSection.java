package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.report.wording.Text;
import java.util.ArrayList;
import java.util.List;

/** What limited each measured phase of each run, and the evidence. */
final class BottleneckSection {
    private BottleneckSection() {}

    static List<Block> blocks(Findings findings) {
        List<List<Cell>> verdicts = new ArrayList<>();
        List<Block> evidence = new ArrayList<>();
        int skipped = findings.runs().size() == 1 ? 1 : 0;
        for (NamedRun run : findings.runsBySide()) {
            run.bottlenecks().forEach((phase, found) -> {
                List<Cell> row = List.of(
                        Cell.link(run),
                        Cell.of(phase.name()),
                        Cell.of(found.kinds()),
                        Cell.of(Text.capitalised(found.detail())));
                verdicts.add(row.subList(skipped, row.size()));
                evidence.add(
                        new Columns<>(found.evidence()).add("", Cell::of).titled(run.name() + ", " + phase.name()));
            });
        }
        List<String> headings = List.of("Run", "Phase", "Limit", "Finding");
        return verdicts.isEmpty()
                ? List.of()
                : List.of(
                        Table.of(null, headings.subList(skipped, headings.size()), verdicts),
                        Block.fold("bottleneck-evidence", "Evidence", evidence));
    }
}
