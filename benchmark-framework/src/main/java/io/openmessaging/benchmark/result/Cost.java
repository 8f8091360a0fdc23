package io.openmessaging.benchmark.result;

import io.openmessaging.benchmark.config.Price;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** What a run's throughput costs at a price. Messages are counted once, however often they are read. */
public final class Cost {
    public static final String MESSAGES_PER_CENT = Names.MESSAGES_PER_CENT;
    public static final String PER_TIB = Names.COST_PER_TIB;
    public static final String PER_HOUR = Names.COST_PER_HOUR;
    /** The subject, among the environment's facts, of {@code source}: where the price came from. */
    public static final String FACTS = "price";

    private static final double SECONDS_PER_HOUR = 3600;
    private static final double MIB_PER_TIB = 1 << 20;

    private Cost() {}

    /** The run with its cost figures replaced: at this price, or removed when there is none. */
    public static RunResult at(Optional<Price> price, RunResult run) {
        Figures figures = new Figures();
        Map<String, Map<String, String>> facts =
                new LinkedHashMap<>(run.environment().facts());
        facts.remove(FACTS);
        price.ifPresent(known -> {
            String side = run.figure(Names.PUBLISH_RATE).isPresent() ? "publish" : "consume";
            String money = known.currency().isEmpty() ? "money" : known.currency();
            figures.put(PER_HOUR, money + "/h", known.perHour());
            run.figure(side + ".rate")
                    .ifPresent(rate -> figures.put(
                            MESSAGES_PER_CENT, "M msg/cent", rate * SECONDS_PER_HOUR / 1e6 / (100 * known.perHour())));
            run.figure(side + ".MiBps")
                    .ifPresent(rate -> figures.put(
                            PER_TIB, money + "/TiB", known.perHour() / (rate * SECONDS_PER_HOUR / MIB_PER_TIB)));
            facts.put(FACTS, Map.of("source", known.source()));
        });
        return run.withEnvironment(new Environment(
                        run.environment().version(), run.environment().hosts(), facts))
                .withFigures(run.summary().isEmpty() ? new Figures() : figures, MESSAGES_PER_CENT, PER_TIB, PER_HOUR);
    }
}
