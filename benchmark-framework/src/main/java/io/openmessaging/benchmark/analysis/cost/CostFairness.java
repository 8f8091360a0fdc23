package io.openmessaging.benchmark.analysis.cost;

import io.openmessaging.benchmark.analysis.MainFigures;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.config.value.Billed;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.cost.Bill;
import io.openmessaging.benchmark.result.cost.Cost;
import io.openmessaging.benchmark.result.cost.Use;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What keeps a side from being called cheaper than another. Each answer is the reason. */
public final class CostFairness {
    /** Sides that carried the same load agree more closely than this. */
    private static final double SAME_LOAD = 0.98;

    /** What they use of a part varies more, with their batches. */
    private static final double SAME_USE = 1.1;

    private CostFairness() {}

    /** The side's cost lacks something that the rival is charged with. */
    public static Optional<String> billsLess(Side side, Side rival, String figure) {
        Metric metric = MainFigures.metric(side.runs(), figure);
        if (!metric.is(Metric.Trait.OF_PRICE)) {
            return Optional.empty();
        }
        return Bill.of(side.runs())
                .flatMap(own -> Bill.of(rival.runs()).flatMap(other -> {
                    // Where either figure is of the whole bill, so must both be.
                    List<Bill.Line> leftOut =
                            own.isWhole(metric) || other.isWhole(metric) ? own.gaps() : own.gapsIn(metric);
                    List<Bill.Line> uneven = leftOut.stream()
                            .filter(gap -> isInAnyRun(side, gap.part()))
                            .toList();
                    if (!uneven.isEmpty()) {
                        return Optional.of("only some runs of " + side.name() + " measured " + Bill.describe(uneven)
                                + "; run it again");
                    }
                    List<Bill.Line> gaps = leftOut.stream()
                            .filter(gap -> !other.line(gap.part()).isGap())
                            .toList();
                    if (!gaps.isEmpty()) {
                        return Optional.of("the cost of " + side.name() + " leaves out " + Bill.describe(gaps)
                                + ", unlike that of " + rival.name());
                    }
                    return Cost.isMonthly(figure)
                                    && own.tariff().sharesFlatPrice(other.tariff())
                                    && brokers(rival) > 0
                                    && brokers(side) > brokers(rival)
                            ? Optional.of(side.name() + " has more brokers than " + rival.name()
                                    + " at one perHour; write perBrokerHour in the price list")
                            : Optional.empty();
                }));
    }

    private static boolean isInAnyRun(Side side, Billed part) {
        return side.runs().stream()
                .flatMap(run -> Bill.of(List.of(run)).stream())
                .anyMatch(bill -> !bill.line(part).isGap());
    }

    private static long brokers(Side side) {
        return side.runs().stream()
                .flatMap(run -> run.environment().brokers().stream())
                .findFirst()
                .orElse(0L);
    }

    /** A month of less traffic costs less, which is no saving. */
    public static Optional<String> carriesLess(Side side, Side rival, String figure) {
        return Stream.of(Names.PUBLISH_MIBPS, Names.CONSUME_MIBPS)
                .filter(flow -> Cost.needsList(figure) && carried(side, flow) < SAME_LOAD * carried(rival, flow))
                .findFirst()
                .map(flow -> side.name() + " had " + Numbers.number(carried(side, flow)) + " for " + flow + " and "
                        + rival.name() + " " + Numbers.number(carried(rival, flow)) + ", so it cannot win on cost")
                .or(() -> takesMoreUnpriced(side, rival, figure));
    }

    /** A side may look cheaper only since it puts more into a part that has no price. */
    private static Optional<String> takesMoreUnpriced(Side side, Side rival, String figure) {
        if (!Cost.isMonthly(figure)) {
            return Optional.empty();
        }
        return Bill.of(side.runs())
                .flatMap(own -> Bill.of(rival.runs())
                        .filter(other -> own.total().orElse(0.0) < other.total().orElse(0.0))
                        .map(other -> own.gaps().stream()
                                .filter(gap -> gap.state() == Bill.State.UNPRICED
                                        && gap.use() instanceof Use.Known mine
                                        && other.line(gap.part()).use() instanceof Use.Known theirs
                                        && mine.quantity() > SAME_USE * theirs.quantity())
                                .toList())
                        .filter(more -> !more.isEmpty())
                        .map(more -> side.name() + " takes more of " + Bill.describe(more) + " than " + rival.name()
                                + ", so it cannot win on cost"));
    }

    /** Where a rate was kept, as at exactly that rate, so that chance in the arrivals decides nothing. */
    private static double carried(Side side, String flow) {
        return side.runs().stream()
                .filter(RunResult::completed)
                .mapToDouble(run -> run.figure(flow).orElse(0.0)
                        * run.steadyTarget()
                                .filter(target -> !run.found(Check.Finding.SATURATED))
                                .flatMap(target -> run.figure(Names.PUBLISH_RATE)
                                        .filter(rate -> rate > 0)
                                        .map(rate -> target / rate))
                                .orElse(1.0))
                .average()
                .orElse(0);
    }

    /** What a reader of a verdict on this side's cost must know. */
    public static List<String> caveats(Side side, Metric metric) {
        List<String> all = new ArrayList<>();
        Bill.of(side.runs()).filter(bill -> metric.is(Metric.Trait.OF_PRICE)).ifPresent(bill -> {
            if (!bill.gapsIn(metric).isEmpty()) {
                all.add(side.name() + ": its cost leaves out " + Bill.describe(bill.gapsIn(metric)));
            }
            if (bill.tariff().isExample()) {
                all.add("the prices are an example; give yours with --prices FILE");
            }
        });
        return all;
    }
}
