package io.openmessaging.benchmark.check.objective;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.result.fault.FaultFigures;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.text.Numbers;
import java.util.Optional;
import java.util.Set;

/** The counts of a run that an objective can name beside its summary: its totals, and the events that never happened. */
final class RunCounts {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Set<String> UNITS = Set.of("msg", "ops");

    private RunCounts() {}

    /** Empty where the run could not have seen what is counted, so that its zero would mean nothing. */
    static Optional<Double> of(RunResult run, String figure) {
        String name = Declarations.withoutSource(figure);
        if (!name.startsWith(Objective.TOTALS)) {
            return Optional.of(0.0).filter(none -> neverHappened(run, name, figure.substring(name.length())));
        }

        String field = name.substring(Objective.TOTALS.length());
        return counted(run, figure)
                .filter(own -> couldSee(own, field))
                .map(own -> JSON.valueToTree(own.totals()).path(field))
                .filter(JsonNode::isNumber)
                .map(JsonNode::doubleValue);
    }

    /** Why the true count may be higher than the one that met a bound. */
    static Optional<String> doubt(RunResult run, Objective objective, double count) {
        String name = Declarations.withoutSource(objective.figure());
        Totals totals = counted(run, objective.figure()).orElse(run).totals();
        boolean ofLosses = name.equals(Objective.TOTALS + "lost");
        if (ofLosses && !objective.allows(count + (double) totals.unread())) {
            return Optional.of(Numbers.count(totals.unread())
                    + " messages were left unread, and may be lost; raise settleTimeout");
        }
        return Optional.of("without stamps, a duplicate and a loss hide each other; run it with stampMessages")
                .filter(why -> !totals.stamped() && (ofLosses || name.equals(Objective.TOTALS + "duplicated")));
    }

    /** The whole run, or the stream that the figure names. */
    private static Optional<RunResult> counted(RunResult run, String figure) {
        String name = Declarations.withoutSource(figure);
        return name.equals(figure)
                ? Optional.of(run)
                : Optional.ofNullable(run.streams().get(figure.substring(name.length() + 1)));
    }

    private static boolean couldSee(RunResult run, String field) {
        Totals totals = run.totals();
        boolean reads =
                run.spec().resolved().operations().isEmpty() && run.messaging().readingSubscriptions() > 0;
        return switch (field) {
            case "lost", "unread" -> reads && totals.acknowledged() > 0;
            case "duplicated" -> reads;
            case "damaged", "abortedReceived" -> reads && totals.stamped();
            case "outOfOrder" -> reads && totals.orderChecked();
            default -> true;
        };
    }

    /** A counter of the engine is in the summary only once it has counted something. */
    private static boolean neverHappened(RunResult run, String name, String source) {
        Optional<Metric> counter = Declarations.ENGINE
                .find(name)
                .filter(metric -> UNITS.contains(metric.unit())
                        && name.contains(".")
                        && !FaultFigures.OF_COST.contains(name)
                        && Declarations.statistic(name).isEmpty());
        if (counter.isEmpty()) {
            return false;
        }
        if (counter.get().unit().equals("ops")) {
            return run.figure(Names.COMPLETED + source).isPresent();
        }
        return counter.get().is(Metric.Trait.OF_SENDS)
                ? run.figure(Names.SENT + source).isPresent()
                : run.figure(Names.RECEIVED + source).isPresent()
                        && run.totals().stamped()
                        && (!name.equals(Names.OUT_OF_ORDER) || run.totals().orderChecked());
    }
}
