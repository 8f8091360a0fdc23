package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Findings;
import java.util.List;

/** Every series over time, on one time axis. */
final class TimeSection {
    private TimeSection() {}

    static List<Block> blocks(Findings findings) {
        if (findings.runs().stream()
                .allMatch(run -> run.result().timeline().series().isEmpty())) {
            return List.of();
        }
        String whose = findings.runs().size() > 1 ? " The phases are those of the first run in the legend." : "";
        return List.of(
                Block.note(
                        "Grey stretches are left out of the figures; faults and commands are marked in red." + whose),
                new Block.Paragraph(
                        "note screen", "Drag across a chart to zoom them all, and double-click to go back."),
                new Block.Slot("run-picker"),
                new Block.Slot("time-charts"));
    }
}
