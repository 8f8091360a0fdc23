package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Fairness;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.WorkloadFindings;
import io.openmessaging.benchmark.analysis.cost.PricedSide;
import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.config.value.Billed;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.report.wording.CostText;
import io.openmessaging.benchmark.report.wording.FigureText;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.result.cost.Bill;
import io.openmessaging.benchmark.result.cost.Cost;
import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Each side's bill: its parts stacked, its total against its latency, and the arithmetic. */
final class CostSection {
    private CostSection() {}

    static List<Block> blocks(Findings findings) {
        List<Block> blocks = new ArrayList<>();
        for (WorkloadFindings workload : findings.workloads()) {
            List<PricedSide> sides = PricedSide.of(workload.sides());
            if (Cost.isMonthly(workload.judged().name()) || sides.stream().anyMatch(PricedSide::isWanted)) {
                blocks.addAll(of(sides, workload, findings));
            }
        }
        return blocks;
    }

    private static List<Block> of(List<PricedSide> sides, WorkloadFindings workload, Findings findings) {
        if (sides.isEmpty()) {
            return List.of();
        }
        // The cases of a choice have loads of their own, so only those of one case are set side by side.
        Map<Object, List<Side>> byCase = workload.sides().stream()
                .collect(Collectors.groupingBy(side -> side.swept().getOrDefault(Goal.CASE, "")));
        Map<String, String> excluded = new HashMap<>();
        byCase.values().forEach(alike -> excluded.putAll(Fairness.excluded(alike, Names.COST_PER_MONTH)));
        List<PricedSide> drawn =
                sides.stream().filter(side -> side.bill().total().isPresent()).toList();
        String prefix = Chart.prefix(workload, findings);
        List<Block> charts = new ArrayList<>();
        if (!drawn.isEmpty()) {
            charts.add(stacked(prefix, drawn, excluded));
        }
        List<PricedSide> timed =
                drawn.stream().filter(side -> side.latency().isPresent()).toList();
        if (timed.size() > 1) {
            charts.add(againstLatency(prefix, timed, excluded, findings));
        }
        List<Block> blocks = new ArrayList<>(List.of(new Block.Grid(charts), arithmetic(prefix, sides.get(0))));
        blocks.add(Block.fold(
                "bills-" + findings.runs(sides.get(0).side()).get(0).id(),
                "The arithmetic of the other bills",
                sides.stream().skip(1).map(side -> arithmetic(prefix, side)).toList()));
        blocks.add(Block.note(
                "A month is 730 hours of the measured traffic, and a GiB is 1,024 MiB. Storage is what is held once"
                        + " the retention has filled, with no spare room."));
        return blocks;
    }

    /** A bar's first point is its total, and the others are its parts, which the ticks name. */
    private static Chart stacked(String prefix, List<PricedSide> sides, Map<String, String> excluded) {
        List<Chart.Line> bars = new ArrayList<>();
        for (PricedSide side : sides) {
            List<Chart.Point> points = new ArrayList<>(List.of(total(0, side, excluded, true)));
            for (Bill.Line line : side.bill().lines()) {
                line.amount()
                        .ifPresent(amount -> points.add(new Chart.Point(
                                place(line.part()),
                                amount,
                                null,
                                null,
                                false,
                                null,
                                line.part().words())));
            }
            bars.add(new Chart.Line(side.side().name(), 0, 0, points));
        }
        List<Chart.Tick> parts = Stream.of(Billed.values())
                .filter(part -> sides.stream()
                        .anyMatch(side -> side.bill().line(part).amount().isPresent()))
                .map(part -> new Chart.Tick(place(part), part.words()))
                .toList();
        return new Chart(
                "bars",
                prefix + "Cost per month, by part",
                new Chart.Axis("", "", "linear", parts),
                Chart.Axis.values(unit(sides)),
                bars,
                List.of(),
                "Lower is better.");
    }

    private static int place(Billed part) {
        return List.of(Billed.values()).indexOf(part);
    }

    private static Chart againstLatency(
            String prefix, List<PricedSide> sides, Map<String, String> excluded, Findings findings) {
        Metric latency = sides.get(0).latency().orElseThrow().metric();
        return Chart.lines(
                prefix + "Cost per month, against " + latency.words(),
                new Chart.Axis(FigureText.title(latency), latency.unit(), "linear", List.of()),
                unit(sides),
                sides.stream()
                        .map(side -> new Chart.Line(
                                side.side().name(),
                                findings.ordinal(side.side()),
                                0,
                                List.of(total(side.latency().orElseThrow().mean(), side, excluded, false))))
                        .toList(),
                List.of(),
                "Lower and further left is better. Hollow: the cost is not ranked, or the latency is in doubt.");
    }

    private static Chart.Point total(double x, PricedSide side, Map<String, String> excluded, boolean bar) {
        Bill bill = side.bill();
        Optional<String> unranked = Optional.ofNullable(excluded.get(side.side().name()));
        Optional<String> doubt =
                unranked.or(() -> side.latency().filter(score -> !bar).map(Score::exclusion));
        String marks = Text.joined(bill.gaps().isEmpty() ? "" : "at least", unranked.isEmpty() ? "" : "not ranked");
        return new Chart.Point(
                x,
                bill.total().orElseThrow(),
                null,
                null,
                doubt.isPresent(),
                bar ? marks : side.side().name(),
                doubt.orElse(bill.gaps().isEmpty() ? "in all" : "without " + Bill.describe(bill.gaps())));
    }

    private static String unit(List<PricedSide> sides) {
        return sides.get(0).bill().tariff().currency() + "/month";
    }

    private static Block arithmetic(String prefix, PricedSide side) {
        Bill bill = side.bill();
        List<List<Cell>> rows = new ArrayList<>();
        bill.lines()
                .forEach(line -> rows.add(List.of(
                        Cell.of(Text.capitalised(line.part().words())),
                        Cell.of(CostText.quantity(line)),
                        Cell.number(CostText.price(bill, line)),
                        Cell.number(CostText.amount(line)))));
        rows.add(List.of(Cell.of("Total"), Cell.of(""), Cell.number(""), Cell.number(CostText.total(bill))));
        return Table.of(
                prefix + "The bill of " + side.side().name(),
                List.of("Part", "Measured, and drawn out to a month", "Price", unit(List.of(side))),
                rows);
    }
}
