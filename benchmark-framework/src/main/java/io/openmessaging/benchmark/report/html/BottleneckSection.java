package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.result.Bottleneck;
import io.openmessaging.benchmark.result.Phase;
import java.util.ArrayList;
import java.util.List;

/** What limited each measured phase of each run, and the evidence. */
final class BottleneckSection implements Section {
    @Override
    public String title() {
        return "Bottleneck";
    }

    @Override
    public List<Block> blocks(Findings findings) {
        List<List<Cell>> verdicts = new ArrayList<>();
        List<Block> evidence = new ArrayList<>();
        int skipped = findings.runs().size() == 1 ? 1 : 0;
        for (Run run : findings.runs()) {
            for (Phase phase : run.result().measuredPhases()) {
                Bottleneck found = phase.bottleneck();
                if (found != null) {
                    List<Cell> row = List.of(
                            run.link(),
                            Cell.of(phase.name()),
                            Cell.of(found.kinds()),
                            Cell.of(Words.capitalised(found.detail())));
                    verdicts.add(row.subList(skipped, row.size()));
                    evidence.add(new Table(
                            run.name() + ", " + phase.name(),
                            List.of(),
                            found.evidence().stream()
                                    .map(line -> List.of(Cell.of(line)))
                                    .toList()));
                }
            }
        }
        List<String> headings = List.of("Run", "Phase", "Limit", "Finding");
        return verdicts.isEmpty()
                ? List.of()
                : List.of(
                        Table.of(null, headings.subList(skipped, headings.size()), verdicts),
                        new Block.Fold("bottleneck-evidence", "Evidence", null, evidence));
    }
}
