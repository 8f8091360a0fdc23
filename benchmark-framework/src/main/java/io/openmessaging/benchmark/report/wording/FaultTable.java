package io.openmessaging.benchmark.report.wording;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.answer.FaultCost;
import io.openmessaging.benchmark.analysis.answer.FaultOutcome;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.UnaryOperator;

/** A row for each fault of each side, with its cost. A column that no fault has is left out. */
public record FaultTable(List<Column> columns, List<Row> rows, List<String> notes) {
    private static final List<Column> ALL = List.of(
            new Column(Names.RECOVERY, "Recovery", "s", FaultTable::amount),
            new Column(Names.UNAVAILABLE, "No writes", "part-s", FaultTable::amount),
            new Column(Names.PAUSED, "No reads", "part-s", FaultTable::amount),
            new Column(Names.FAULT_WORST, "Worst", "ms", FaultTable::amount),
            new Column(Names.CALM_WORST, "Before", "ms", FaultTable::amount),
            new Column(Names.FAULT_FAILED, "Failed", "msg", FaultTable::count),
            new Column(Names.FAULT_LOST, "Lost", "msg", FaultTable::count),
            new Column(Names.FAULT_DUPLICATED, "Twice", "msg", FaultTable::count),
            new Column(Names.MOVED_BYTES, "Moved", "MiB", FaultTable::mebibytes));

    /** The heading is short, so that the table fits a terminal. */
    public record Column(String figure, String heading, String unit, DoubleFunction<String> form) {}

    /** With repeats, the ranges go with the cells; one is empty where the repeats agree. */
    public record Row(String label, List<String> cells, List<String> ranges) {}

    public static Optional<FaultTable> of(Findings findings) {
        return FaultOutcome.of(findings.sides()).map(outcome -> {
            FaultText text = new FaultText(outcome, UnaryOperator.identity());
            List<Column> columns = ALL.stream()
                    .filter(column -> outcome.costs().stream()
                            .anyMatch(cost -> cost.amount(column.figure).isPresent()))
                    .toList();
            List<Row> rows = outcome.costs().stream()
                    .map(cost -> new Row(
                            text.label(cost) + mark(cost, findings),
                            columns.stream().map(column -> cell(cost, column)).toList(),
                            columns.stream().map(column -> range(cost, column)).toList()))
                    .toList();
            return new FaultTable(columns, rows, notes(outcome));
        });
    }

    private static String mark(FaultCost cost, Findings findings) {
        if (cost.doubt().isPresent()) {
            return cost.hadNoEffect() ? " (no effect)" : " (not proved)";
        }
        if (cost.outlastedLoad()) {
            return " (unfinished)";
        }
        return findings.worstRun(cost.side()).isValid() ? "" : " (not valid)";
    }

    private static String cell(FaultCost cost, Column column) {
        return cost.amount(column.figure)
                .map(amount -> (amount.exact() ? "" : ">") + column.form.apply(amount.mean()))
                .orElse(Text.ABSENT);
    }

    private static String range(FaultCost cost, Column column) {
        return cost.amount(column.figure)
                .filter(amount -> amount.least() < amount.most())
                .map(amount -> column.form.apply(amount.least()) + "-" + column.form.apply(amount.most()))
                .orElse("");
    }

    private static List<String> notes(FaultOutcome outcome) {
        List<FaultCost> costs = outcome.costs();
        List<String> notes = new ArrayList<>();
        boolean byPartition = costs.stream()
                .anyMatch(cost -> cost.amount(Names.UNAVAILABLE)
                        .or(() -> cost.amount(Names.PAUSED))
                        .isPresent());
        if (byPartition) {
            notes.add(
                    "part-s: partitions times the seconds that each was out. Worst: latency, beside the calm before.");
        }
        if (costs.stream()
                .anyMatch(
                        cost -> !cost.recovered() && cost.amount(Names.RECOVERY).isPresent())) {
            notes.add("> A lower bound: the fault or its trouble outlasted the load; run for longer.");
        }
        if (costs.stream().anyMatch(cost -> isBound(cost, Names.UNAVAILABLE) || isBound(cost, Names.PAUSED))) {
            notes.add(
                    "> A lower bound: to see all of an outage, each partition needs 10 s of calm first, and a message every second, which keyless batches may not give.");
        }
        if (costs.stream().anyMatch(cost -> isBound(cost, Names.FAULT_WORST))) {
            notes.add("> A lower bound on latency: some messages failed or were lost.");
        }
        if (outcome.overlap()) {
            notes.add("Faults that overlap each show the harm that they share, so do not add their rows up.");
        }
        if (costs.stream().anyMatch(cost -> cost.runs() > 1)) {
            notes.add("Each figure is the mean of the repeats, with their range where they differ.");
        } else if (outcome.ofSeveral()) {
            notes.add("Each ran once, so a small difference may be noise; --repeats 3 shows the range.");
        }
        return notes;
    }

    private static boolean isBound(FaultCost cost, String figure) {
        return cost.recovered()
                && cost.amount(figure).filter(amount -> !amount.exact()).isPresent();
    }

    private static String amount(double value) {
        return value == 0 ? "0" : Numbers.number(value);
    }

    /** Rounded up, so that a loss in one repeat of many does not read as none. */
    private static String count(double value) {
        return Numbers.count((long) Math.ceil(value));
    }

    static String mebibytes(double bytes) {
        return amount(bytes / Figures.MIB);
    }
}
