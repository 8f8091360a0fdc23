package io.openmessaging.benchmark.result.cost;

import io.openmessaging.benchmark.config.value.Billed;
import io.openmessaging.benchmark.config.value.Price;
import io.openmessaging.benchmark.config.value.Tariff;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Environment;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Probe;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts a price on a run. Messages are counted once, however often they are read. */
public final class Cost {
    /** The subject, among the environment's facts, of the prices and their {@link Tariff#SOURCE}. */
    public static final String FACTS = "price";

    private static final double SECONDS_PER_HOUR = 3600;
    private static final double MIB_PER_TIB = 1 << 20;

    private static final List<String> OF_A_MONTH = Stream.concat(
                    Stream.of(Names.COST_PER_MONTH, Names.COST_GAPS),
                    Stream.of(Billed.values()).map(Cost::figureOf))
            .toList();

    private Cost() {}

    public static boolean isMonthly(String figure) {
        return figure.equals(Names.COST_PER_MONTH);
    }

    /** Whether only a price list gives this figure. */
    public static boolean needsList(String figure) {
        return OF_A_MONTH.contains(figure);
    }

    /** Whether this is a month's cost of a load that was stated and carried, which no slow host changes. */
    public static boolean followsTheLoad(RunResult run, String figure) {
        return needsList(figure) && !run.closedLoop() && run.search().isEmpty() && !run.found(Check.Finding.SATURATED);
    }

    static String figureOf(Billed part) {
        return Names.COST_PER_MONTH + "@" + part.source();
    }

    /** The run with its cost figures replaced: at this price, or removed when there is none. */
    public static RunResult at(Optional<Price> price, RunResult run) {
        return withCost(
                run,
                price.map(known -> Map.of(Tariff.SOURCE, known.source())),
                price.filter(known -> !run.summary().isEmpty())
                        .map(known -> hourly(known, run))
                        .orElseGet(Figures::new));
    }

    /** The run with its cost figures replaced by those of its bill. An hour costs its share of all that is priced. */
    public static RunResult at(Tariff tariff, RunResult run) {
        Map<String, String> facts = new LinkedHashMap<>(tariff.facts());
        if (tariff.isExample()) {
            facts.put(Probe.STAND_IN, "example prices");
        }
        Bill bill = Bill.at(tariff, List.of(run));
        Figures figures = bill.total()
                .filter(total -> !run.summary().isEmpty())
                .map(total -> figures(bill, total, run))
                .orElseGet(Figures::new);
        return withCost(run, Optional.of(facts), figures);
    }

    /** A saved month's cost is for other programs. Without its prices, nothing says what it can be compared with. */
    public static RunResult withoutBill(RunResult run) {
        return run.summary().containsKey(Names.COST_PER_MONTH)
                ? run.withFigures(new Figures(), OF_A_MONTH.toArray(String[]::new))
                : run;
    }

    public static Optional<Tariff> tariffOf(RunResult run) {
        return Optional.ofNullable(run.environment().facts().get(FACTS))
                .map(Tariff::new)
                .filter(tariff -> !tariff.currency().isEmpty());
    }

    private static RunResult withCost(RunResult run, Optional<Map<String, String>> prices, Figures figures) {
        Map<String, Map<String, String>> facts =
                new LinkedHashMap<>(run.environment().facts());
        facts.remove(FACTS);
        prices.ifPresent(known -> facts.put(FACTS, known));
        return withoutBill(run)
                .withEnvironment(new Environment(
                        run.environment().version(), run.environment().hosts(), facts))
                .withFigures(figures, Names.MESSAGES_PER_CENT, Names.COST_PER_TIB, Names.COST_PER_HOUR);
    }

    private static Figures figures(Bill bill, double total, RunResult run) {
        Tariff tariff = bill.tariff();
        double perHour = tariff.perHour()
                .filter(flat -> !tariff.pricesMoreThanMachines())
                .orElse(total / MonthlyUse.HOURS);
        Figures figures = hourly(new Price(perHour, tariff.currency(), ""), run);
        String unit = tariff.currency() + "/month";
        figures.put(Names.COST_PER_MONTH, unit, total);
        figures.put(Names.COST_GAPS, bill.gaps().size());
        bill.lines()
                .forEach(line -> line.amount().ifPresent(amount -> figures.put(figureOf(line.part()), unit, amount)));
        return figures;
    }

    private static Figures hourly(Price price, RunResult run) {
        boolean publishes = run.figure(Names.PUBLISH_RATE).isPresent();
        double rate =
                run.figure(publishes ? Names.PUBLISH_RATE : Names.CONSUME_RATE).orElse(Double.NaN);
        double mibps = run.figure(publishes ? Names.PUBLISH_MIBPS : Names.CONSUME_MIBPS)
                .orElse(Double.NaN);
        String money = price.currency().isEmpty() ? "money" : price.currency();
        Figures figures = new Figures();
        figures.put(Names.COST_PER_HOUR, money + "/h", price.perHour());
        figures.put(Names.MESSAGES_PER_CENT, rate * SECONDS_PER_HOUR / 1e6 / (100 * price.perHour()));
        figures.put(Names.COST_PER_TIB, money + "/TiB", price.perHour() / (mibps * SECONDS_PER_HOUR / MIB_PER_TIB));
        return figures;
    }
}
