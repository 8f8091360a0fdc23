package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Findings;
import java.util.List;

/** The place on the page where the series are drawn. */
final class TimeSection {
    private TimeSection() {}

    static List<Block> blocks(Findings findings) {
        if (findings.runs().stream()
                .allMatch(run -> run.result().timeline().series().isEmpty())) {
            return List.of();
        }
        String which = findings.runs().size() > findings.sides().size()
                ? " Of repeated runs, the median one is drawn first."
                : "";
        return List.of(
                Block.note(
                        "Grey stretches are outside the measured time; faults and commands are marked in red." + which),
                new Block.Paragraph(
                        "note screen", "Drag across a chart to zoom them all, and double-click to go back."),
                new Block.Slot("run-picker"),
                new Block.Slot("time-charts"));
    }
}
