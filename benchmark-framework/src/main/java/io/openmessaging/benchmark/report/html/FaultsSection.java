package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.analysis.detail.TypicalRun;
import io.openmessaging.benchmark.report.wording.FaultTable;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.result.fault.FaultRecord;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.text.Numbers;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What each fault cost, and how it is known to have happened. */
final class FaultsSection {
    private FaultsSection() {}

    private record Begun(NamedRun run, FaultRecord fault) {}

    /** For the answer. */
    static List<Block> costs(FaultTable table) {
        Columns<FaultTable.Row> columns = new Columns<>(table.rows()).text("", FaultTable.Row::label);
        for (int i = 0; i < table.columns().size(); i++) {
            int index = i;
            FaultTable.Column column = table.columns().get(i);
            columns.add(column.heading() + " (" + column.unit() + ")", row -> {
                Cell cell = Cell.number(row.cells().get(index));
                return row.ranges().get(index).isEmpty()
                        ? cell
                        : cell.with(row.ranges().get(index));
            });
        }
        return Stream.concat(
                        Stream.of(columns.titled(null)), table.notes().stream().map(Block::note))
                .toList();
    }

    /** Of each side's typical run. */
    static List<Block> blocks(Findings findings) {
        List<Begun> all = findings.sides().stream()
                .map(side -> TypicalRun.of(findings, side))
                .flatMap(run -> run.result().faults().stream().map(fault -> new Begun(run, fault)))
                .toList();
        if (all.isEmpty()) {
            return List.of();
        }
        boolean several = findings.runs().size() > 1;
        return List.of(new Columns<>(all)
                .add(
                        "Fault",
                        one -> several ? Cell.of(one.fault.name()).with(one.run.name()) : Cell.of(one.fault.name()))
                .number(
                        "Lasted (s)",
                        one -> one.fault
                                .phaseIn(one.run.result())
                                .map(phase -> Numbers.number(phase.seconds()))
                                .orElse(Text.ABSENT))
                .add("Proof", one -> verdict(one.fault))
                .text("Seen from outside", one -> one.fault.proof().evidence())
                .text(
                        "Details",
                        one -> one.fault.facts().entrySet().stream()
                                .map(fact -> fact.getKey() + ": " + fact.getValue())
                                .collect(Collectors.joining("; ")))
                .titled(null));
    }

    private static Cell verdict(FaultRecord fault) {
        return switch (fault.proof().verdict()) {
            case HAPPENED -> Cell.verdict(Check.Verdict.PASS, "happened");
            case NO_EFFECT -> Cell.verdict(Check.Verdict.FAIL, "no effect");
            case UNKNOWN -> Cell.verdict(Check.Verdict.UNKNOWN, "not proved");
        };
    }
}
