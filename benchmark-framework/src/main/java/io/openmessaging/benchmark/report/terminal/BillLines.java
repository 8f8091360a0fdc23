package io.openmessaging.benchmark.report.terminal;

import io.openmessaging.benchmark.analysis.answer.MonthlyCost;
import io.openmessaging.benchmark.analysis.cost.PricedSide;
import io.openmessaging.benchmark.analysis.cost.Saving;
import io.openmessaging.benchmark.config.value.Billed;
import io.openmessaging.benchmark.report.wording.CostText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The parts of each side's bill, and the arithmetic of the first. */
final class BillLines {
    private static final int MAX_SIDES = 12;

    private BillLines() {}

    static List<String> of(MonthlyCost cost) {
        PricedSide base = cost.base();
        List<String> lines = new ArrayList<>();
        if (!cost.savings().isEmpty()) {
            TextTable table = new TextTable();
            table.add(
                    base.bill().tariff().currency() + " a month",
                    Stream.concat(Stream.of(Billed.values()).map(Billed::source), Stream.of("total"))
                            .toList());
            Stream.concat(Stream.of(base), cost.savings().stream().map(Saving::side))
                    .limit(MAX_SIDES)
                    .forEach(side -> table.add(
                            side.side().name(),
                            Stream.concat(
                                            side.bill().lines().stream().map(CostText::amount),
                                            Stream.of(CostText.total(side.bill())))
                                    .toList()));
            lines.addAll(table.lines());
            lines.add("");
        }
        List<String> arithmetic = CostText.arithmetic(base.bill());
        if (!arithmetic.isEmpty()) {
            lines.add("The bill of " + base.side().name() + ":");
            arithmetic.forEach(line -> lines.add("  " + line));
        }
        return lines;
    }
}
