package io.openmessaging.benchmark.result.cost;

import io.openmessaging.benchmark.config.value.Billed;
import io.openmessaging.benchmark.config.value.Tariff;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Metric;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a month of the measured traffic costs, part by part. */
public record Bill(Tariff tariff, List<Line> lines) {
    /** What is known of a part's cost. */
    public enum State {
        PRICED,
        /** The amount is of only some of it. */
        PARTIAL,
        /** The system has no such part. */
        NONE,
        UNPRICED,
        /** It has a price, and was not measured. */
        UNKNOWN
    }

    /** One part. The price is that of one of its use's units. */
    public record Line(Billed part, Use use, Optional<Double> price) {
        public State state() {
            if (use instanceof Use.None) {
                return State.NONE;
            }
            if (use instanceof Use.Known known && !known.lacks().isEmpty() && price.orElse(0.0) > 0) {
                return State.PARTIAL;
            }
            return price.isEmpty() ? State.UNPRICED : amount().isPresent() ? State.PRICED : State.UNKNOWN;
        }

        /** What is free costs nothing, however much of it is used. */
        public Optional<Double> amount() {
            return use instanceof Use.Known known
                    ? price.map(each -> each * known.quantity())
                    : price.filter(each -> each == 0 && use instanceof Use.Unknown);
        }

        public boolean isGap() {
            return state() != State.PRICED && state() != State.NONE;
        }
    }

    /** At the mean of what the repeats of one configuration used. Empty unless a price list was laid over them. */
    public static Optional<Bill> of(List<RunResult> repeats) {
        List<RunResult> measured = repeats.stream()
                .filter(run -> run.completed() && !run.summary().isEmpty())
                .toList();
        return measured.stream().findFirst().flatMap(Cost::tariffOf).map(tariff -> at(tariff, measured));
    }

    static Bill at(Tariff tariff, List<RunResult> repeats) {
        MonthlyUse month = new MonthlyUse(repeats, tariff);
        return new Bill(
                tariff,
                Stream.of(Billed.values())
                        .map(part -> new Line(
                                part,
                                month.of(part),
                                tariff.perHour()
                                        .filter(flat -> part == Billed.MACHINES)
                                        .or(() -> tariff.price(part))))
                        .toList());
    }

    public Line line(Billed part) {
        return lines.stream().filter(line -> line.part() == part).findFirst().orElseThrow();
    }

    /** Of the parts that are priced: with any gap, a lower bound. Empty if none is. */
    public Optional<Double> total() {
        return lines.stream().flatMap(line -> line.amount().stream()).reduce(Double::sum);
    }

    public Optional<Line> largest() {
        return lines.stream()
                .filter(line -> line.amount().isPresent())
                .max(Comparator.comparingDouble(line -> line.amount().orElseThrow()));
    }

    /** The parts that the total leaves out. */
    public List<Line> gaps() {
        return lines.stream().filter(Line::isGap).toList();
    }

    /** Those that a figure leaves out. From a list of machines alone, the figures by the hour are of machines alone. */
    public List<Line> gapsIn(Metric figure) {
        return gaps().stream()
                .filter(gap -> isWhole(figure) || figure.name().equals(Cost.figureOf(gap.part())))
                .toList();
    }

    /** Whether the figure stands for all the parts. */
    public boolean isWhole(Metric figure) {
        return Cost.isMonthly(figure.name())
                || (figure.is(Metric.Trait.OF_PRICE)
                        && tariff.pricesMoreThanMachines()
                        && Declarations.source(figure.name()).isEmpty());
    }

    /** Such as "disks (unpriced) and store GETs (unknown)". */
    public static String describe(List<Line> gaps) {
        return gaps.stream()
                .map(gap -> gap.part().words() + " (" + gap.state().name().toLowerCase(Locale.ROOT) + ")")
                .collect(Collectors.joining(", "))
                .replaceFirst(", ([^,]*)$", " and $1");
    }
}
