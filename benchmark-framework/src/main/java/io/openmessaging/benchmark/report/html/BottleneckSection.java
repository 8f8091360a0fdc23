package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.report.wording.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What limited each measured phase of each run, and the evidence. */
final class BottleneckSection {
    private BottleneckSection() {}

    static List<Block> blocks(Findings findings) {
        Map<List<String>, List<NamedRun>> alike = new LinkedHashMap<>();
        List<Block> evidence = new ArrayList<>();
        for (NamedRun run : findings.runsBySide()) {
            run.bottlenecks().forEach((phase, found) -> {
                alike.computeIfAbsent(
                                List.of(phase.name(), found.kinds(), Text.capitalised(found.detail())),
                                row -> new ArrayList<>())
                        .add(run);
                evidence.add(
                        new Columns<>(found.evidence()).add("", Cell::of).titled(run.name() + ", " + phase.name()));
            });
        }
        int skipped = findings.runs().size() == 1 ? 1 : 0;
        List<List<Cell>> verdicts = alike.entrySet().stream()
                .map(row -> Stream.concat(
                                Stream.of(where(row.getValue(), findings)),
                                row.getKey().stream().map(Cell::of))
                        .skip(skipped)
                        .toList())
                .toList();
        List<String> headings = List.of("Run", "Phase", "Limit", "Finding");
        return verdicts.isEmpty()
                ? List.of()
                : List.of(
                        Table.of(null, headings.subList(skipped, headings.size()), verdicts),
                        Block.fold("bottleneck-evidence", "Evidence", evidence));
    }

    private static Cell where(List<NamedRun> runs, Findings findings) {
        if (runs.size() == 1) {
            return Cell.link(runs.get(0));
        }
        return Cell.of(
                        runs.size() == findings.runs().size()
                                ? "Every run"
                                : Text.list(runs.stream().map(NamedRun::name).toList()))
                .linkedTo("runs");
    }
}
