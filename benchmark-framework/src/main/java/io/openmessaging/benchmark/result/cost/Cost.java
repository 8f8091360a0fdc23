package io.openmessaging.benchmark.result.cost;

import io.openmessaging.benchmark.config.value.Price;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Environment;
import io.openmessaging.benchmark.result.RunResult;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** What a run's throughput costs at a price. Messages are counted once, however often they are read. */
public final class Cost {
    /** The subject, among the environment's facts, of {@code source}: where the price came from. */
    public static final String FACTS = "price";

    private static final double SECONDS_PER_HOUR = 3600;
    private static final double MIB_PER_TIB = 1 << 20;

    private Cost() {}

    /** The run with its cost figures replaced: at this price, or removed when there is none. */
    public static RunResult at(Optional<Price> price, RunResult run) {
        Map<String, Map<String, String>> facts =
                new LinkedHashMap<>(run.environment().facts());
        facts.remove(FACTS);
        price.ifPresent(known -> facts.put(FACTS, Map.of("source", known.source())));
        Figures figures = price.isEmpty() || run.summary().isEmpty() ? new Figures() : figures(price.get(), run);
        return run.withEnvironment(new Environment(
                        run.environment().version(), run.environment().hosts(), facts))
                .withFigures(figures, Names.MESSAGES_PER_CENT, Names.COST_PER_TIB, Names.COST_PER_HOUR);
    }

    private static Figures figures(Price price, RunResult run) {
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
