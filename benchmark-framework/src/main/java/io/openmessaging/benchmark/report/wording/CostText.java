package io.openmessaging.benchmark.report.wording;

import io.openmessaging.benchmark.analysis.answer.MonthlyCost;
import io.openmessaging.benchmark.analysis.cost.PricedSide;
import io.openmessaging.benchmark.analysis.cost.Saving;
import io.openmessaging.benchmark.config.value.Billed;
import io.openmessaging.benchmark.result.cost.Bill;
import io.openmessaging.benchmark.result.cost.Use;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A month's bill in words. */
public final class CostText {
    private static final int MAX_NAMED = 4;
    private static final double LEAST_CUT = 0.1;

    private CostText() {}

    static List<String> answer(MonthlyCost cost, UnaryOperator<String> names) {
        PricedSide base = cost.base();
        List<String> all =
                new ArrayList<>(List.of(total(base, names.apply(base.side().name()))));
        base.flaw().ifPresent(flaw -> all.add("That is in doubt: " + Text.sentence(flaw)));
        all.addAll(savings(cost, names));
        all.addAll(gaps(Stream.concat(Stream.of(base), cost.savings().stream().map(Saving::side))
                .map(PricedSide::bill)
                .toList()));
        if (base.bill().tariff().isExample()) {
            all.add("The prices are an example; give yours with --prices FILE.");
        }
        return all;
    }

    private static String total(PricedSide side, String name) {
        Bill bill = side.bill();
        boolean whole = bill.gaps().isEmpty();
        return bill.largest()
                .map(largest -> name + ": this traffic costs " + (whole ? "" : "at least ")
                        + money(bill, bill.total().orElseThrow()) + " a month; the largest " + (whole ? "" : "known ")
                        + "part is " + largest.part().words() + ", at "
                        + share(bill, largest.amount().orElseThrow()) + ".")
                .orElse("No answer on cost: no part of the bill is both priced and measured.");
    }

    private static List<String> savings(MonthlyCost cost, UnaryOperator<String> names) {
        List<String> all = new ArrayList<>();
        Function<Saving, String> name =
                saving -> names.apply(saving.side().side().name());
        Bill bill = cost.base().bill();
        List<Saving> counted =
                cost.savings().stream().filter(Saving::counts).limit(MAX_NAMED).toList();
        cost.best()
                .ifPresent(best -> all.add("The best saving is " + name.apply(best) + ": " + share(bill, best.amount())
                        + " a month less" + latency(cost.base(), best.side(), true) + "."));
        if (counted.size() > 1) {
            all.add(counted.stream()
                    .skip(1)
                    .map(next -> name.apply(next) + " saves " + share(bill, next.amount())
                            + latency(cost.base(), next.side(), false))
                    .collect(Collectors.joining("; ", "Next: ", ".")));
        }
        List<String> level = with(cost, Saving.Standing.NONE).map(name).toList();
        if (!level.isEmpty()) {
            all.add("No saving " + (bill.gaps().isEmpty() ? "" : "in the known parts ") + "is shown for "
                    + Text.list(level) + ".");
        }
        bill.gaps().stream()
                .filter(gap -> gap.state() == Bill.State.UNPRICED)
                .flatMap(gap -> cuts(gap, cost, name).stream())
                .forEach(all::add);
        with(cost, Saving.Standing.MISSES_OBJECTIVE)
                .limit(MAX_NAMED)
                .forEach(saving -> all.add(name.apply(saving) + " would save " + share(bill, saving.amount())
                        + ", but misses " + saving.reason() + "."));
        with(cost, Saving.Standing.NOT_RANKED)
                .limit(MAX_NAMED)
                .forEach(saving -> all.add("Not ranked: " + Text.sentence(saving.reason())));
        if (with(cost, Saving.Standing.LIKELY).findAny().isPresent()) {
            all.add("There are too few runs for intervals, so the latencies may be noise; use --repeats 3.");
        }
        return all;
    }

    /** Who takes less of a part that has no price, which the ranking cannot show. */
    private static Optional<String> cuts(Bill.Line unpriced, MonthlyCost cost, Function<Saving, String> name) {
        List<String> cuts = new ArrayList<>();
        for (Saving saving : cost.savings()) {
            if (saving.standing() != Saving.Standing.NOT_RANKED
                    && unpriced.use() instanceof Use.Known before
                    && saving.side().bill().line(unpriced.part()).use() instanceof Use.Known after
                    && after.quantity() < (1 - LEAST_CUT) * before.quantity()) {
                cuts.add(name.apply(saving) + " by " + Text.percent(1 - after.quantity() / before.quantity()));
            }
        }
        return cuts.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "Some also cut " + unpriced.part().words() + ", which has no price: " + Text.all(cuts) + ".");
    }

    private static Stream<Saving> with(MonthlyCost cost, Saving.Standing standing) {
        return cost.savings().stream().filter(saving -> saving.standing() == standing);
    }

    private static String latency(PricedSide base, PricedSide other, boolean inFull) {
        return base.latency()
                .flatMap(before -> other.latency()
                        .map(after -> ", with "
                                + (inFull ? after.metric().words() + " at " : "") + FigureText.mean(after)
                                + (inFull ? " against " + FigureText.mean(before) : "")
                                + (before.isValid() && after.isValid() ? "" : " (latency in doubt)")))
                .orElse("");
    }

    /** What the totals leave out, and how to get it. Parts with one cause are named together. */
    private static List<String> gaps(List<Bill> bills) {
        List<Bill.Line> gaps =
                bills.stream().flatMap(bill -> bill.gaps().stream()).toList();
        List<Billed> unpriced = gaps.stream()
                .filter(gap -> gap.state() == Bill.State.UNPRICED)
                .map(Bill.Line::part)
                .distinct()
                .toList();
        List<String> all = new ArrayList<>();
        if (!unpriced.isEmpty()) {
            all.add("Unpriced, and left out: "
                    + Text.all(unpriced.stream().map(Billed::words).toList()) + "; add "
                    + Text.all(unpriced.stream().map(part -> part.key().name()).toList()) + " to the price list.");
        }
        Map<String, List<String>> unknown = new LinkedHashMap<>();
        for (Bill.Line gap : gaps) {
            if (gap.state() == Bill.State.UNKNOWN && gap.use() instanceof Use.Unknown use) {
                unknown.computeIfAbsent(use.reason(), first -> new ArrayList<>())
                        .add(gap.part().words());
            }
        }
        unknown.forEach((reason, parts) -> all.add("Unknown, and left out: "
                + Text.all(parts.stream().distinct().toList()) + "; " + Text.sentence(reason)));
        gaps.stream()
                .filter(gap -> gap.state() == Bill.State.PARTIAL)
                .flatMap(gap -> gap.use() instanceof Use.Known use ? Stream.of(use.lacks()) : Stream.empty())
                .distinct()
                .forEach(lacks -> all.add("Unknown, and left out: " + Text.sentence(lacks)));
        return all;
    }

    /** The amount, or the word for why there is none. */
    public static String amount(Bill.Line line) {
        return line.amount()
                .map(amount -> (line.isGap() ? "at least " : "") + digits(amount))
                .orElse(line.state().name().toLowerCase(Locale.ROOT));
    }

    public static String total(Bill bill) {
        return bill.total()
                .map(total -> (bill.gaps().isEmpty() ? "" : "at least ") + digits(total))
                .orElse("unknown");
    }

    /** From what was measured to a month's quantity, such as "3 brokers x 730 h = 2,190 h". */
    public static String quantity(Bill.Line line) {
        if (line.use() instanceof Use.Known use) {
            return (use.working().isEmpty() ? "" : use.working() + " = ") + Numbers.number(use.quantity()) + " "
                    + use.unit();
        }
        return line.use() instanceof Use.Unknown use ? "not known: " + use.reason() : "no object store is used";
    }

    /** Such as "x 0.02 EUR". Empty where there is nothing to multiply. */
    public static String price(Bill bill, Bill.Line line) {
        return line.price()
                .filter(price -> line.amount().isPresent())
                .map(price -> "x " + Numbers.exact(price) + " " + bill.tariff().currency())
                .orElse("");
    }

    /** A line for each part that exists, to be checked with a calculator. */
    public static List<String> arithmetic(Bill bill) {
        return bill.lines().stream()
                .filter(line -> line.state() != Bill.State.NONE && line.use() instanceof Use.Known)
                .map(line -> line.part().words() + ": " + quantity(line)
                        + (line.amount().isEmpty() ? ", " : ", " + price(bill, line) + " = ") + amount(line))
                .toList();
    }

    private static String share(Bill bill, double amount) {
        return money(bill, amount)
                + bill.total()
                        .filter(total -> total > 0)
                        .map(total -> " (" + Text.percent(amount / total)
                                + (bill.gaps().isEmpty() ? ")" : " of the known parts)"))
                        .orElse("");
    }

    private static String money(Bill bill, double amount) {
        return Numbers.number(amount) + " " + bill.tariff().currency();
    }

    private static String digits(double amount) {
        return String.format(Locale.ROOT, "%,.2f", amount);
    }
}
