package io.openmessaging.benchmark.report.wording;

import io.openmessaging.benchmark.analysis.answer.FaultCost;
import io.openmessaging.benchmark.analysis.answer.FaultOutcome;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names each fault and its cost. Of many, it spells out the costliest and the cheapest, and orders the rest. */
final class FaultText {
    private static final int MAX_SPELLED_OUT = 3;
    private static final int MAX_NAMED = 6;

    private final FaultOutcome outcome;
    private final UnaryOperator<String> named;

    /** The operator shortens a side's name. */
    FaultText(FaultOutcome outcome, UnaryOperator<String> named) {
        this.outcome = outcome;
        this.named = named;
    }

    List<String> sentences() {
        List<FaultCost> ranked = outcome.ranked();
        List<String> sentences = new ArrayList<>();
        if (ranked.size() == 1) {
            sentences.add(label(ranked.get(0)) + ": " + cost(ranked.get(0)));
        } else if (ranked.size() > 1) {
            FaultCost worst = ranked.get(ranked.size() - 1);
            sentences.add("Of " + ranked.size()
                    + (ranked.size() < outcome.costs().size() ? " faults seen in full, " : " faults, ") + label(worst)
                    + " cost most: " + cost(worst));
            if (ranked.size() > MAX_SPELLED_OUT) {
                sentences.add(label(ranked.get(0)) + " cost least: " + cost(ranked.get(0)));
                sentences.add(between(ranked.subList(1, ranked.size() - 1)));
            } else {
                outcome.costs().stream()
                        .filter(cost -> !cost.equals(worst) && cost.seenInFull())
                        .forEach(cost -> sentences.add(label(cost) + ": " + cost(cost)));
            }
        }
        outcome.costs().stream()
                .filter(cost -> !cost.seenInFull() && !cost.hadNoEffect())
                .forEach(cost -> sentences.add(label(cost) + ": " + cost(cost)));
        outcome.costs()
                .forEach(cost -> cost.doubt()
                        .ifPresent(proof -> sentences.add(label(cost)
                                + (cost.hadNoEffect() ? " had no effect: " : " is not proved: ")
                                + Text.sentence(proof.evidence()))));
        sentences.add(counts());
        return sentences;
    }

    private String between(List<FaultCost> ranked) {
        boolean byReads =
                ranked.stream().allMatch(cost -> cost.amount(Names.PAUSED).isPresent());
        return ranked.stream()
                .limit(MAX_NAMED)
                .map(cost -> label(cost)
                        + (byReads ? ", " + amount(cost.amount(Names.PAUSED).orElseThrow()) : ""))
                .collect(Collectors.joining(
                        "; ",
                        "Between them, from the cheapest"
                                + (byReads ? ", with their partition-seconds without reads: " : ": "),
                        ranked.size() > MAX_NAMED ? "; and " + (ranked.size() - MAX_NAMED) + " more." : "."));
    }

    /** The least that tells it from the others: the side, the fault's name, and its time. */
    String label(FaultCost cost) {
        List<String> ofSide = outcome.costs().stream()
                .filter(other -> other.side().name().equals(cost.side().name()))
                .map(other -> other.first().name())
                .toList();
        String name = cost.first().name();
        if (ofSide.indexOf(name) != ofSide.lastIndexOf(name)) {
            name += " at " + Math.round(cost.first().startSeconds()) + " s";
        }
        String side = outcome.ofSeveral() ? named.apply(cost.side().name()) : "";
        boolean sideSaysAll = outcome.ofSeveral() && ofSide.size() == 1 && !isEverywhere(name);
        return sideSaysAll ? side : Text.joined(side, name);
    }

    private boolean isEverywhere(String name) {
        return outcome.costs().stream().allMatch(other -> other.first().name().equals(name));
    }

    private static String cost(FaultCost cost) {
        List<String> clauses = new ArrayList<>();
        clauses.add(cost.amount(Names.RECOVERY)
                .filter(FaultCost.Amount::exact)
                .map(seconds -> seconds.most() == 0
                        ? "the clients saw no trouble"
                        : spells(cost) + "recovery took " + amount(seconds) + " s")
                .orElse(
                        cost.outlastedLoad()
                                ? "it was still under way when the load ended"
                                : "service had not recovered when the load ended"));
        List<String> without = Stream.of(
                        without(cost, Names.UNAVAILABLE, "writes"), without(cost, Names.PAUSED, "reads"))
                .flatMap(Optional::stream)
                .toList();
        if (!without.isEmpty()) {
            clauses.set(
                    0,
                    clauses.get(0) + ", with "
                            + Text.list(without).replaceFirst(" without", " partition-seconds without"));
        }
        cost.amount(Names.FAULT_WORST)
                .ifPresent(worst -> clauses.add("the worst latency was " + amount(worst) + " ms"
                        + cost.amount(Names.CALM_WORST)
                                .map(calm -> ", against " + amount(calm) + " ms before")
                                .orElse("")));
        cost.amount(Names.MOVED_BYTES)
                .ifPresent(bytes -> clauses.add(FaultTable.mebibytes(bytes.mean()) + " MiB were moved"));
        return String.join("; ", clauses) + ".";
    }

    private static String spells(FaultCost cost) {
        return cost.amount(Names.FAULT_SPELLS)
                .map(spells -> Math.round(spells.mean()))
                .filter(count -> count > 1)
                .map(count -> "it struck " + count + " times, and the longest ")
                .orElse("");
    }

    private static Optional<String> without(FaultCost cost, String figure, String what) {
        return cost.amount(figure)
                .filter(seconds -> seconds.most() > 0)
                .map(seconds -> amount(seconds) + " without " + what);
    }

    private static String amount(FaultCost.Amount amount) {
        return (amount.exact() ? "" : "at least ") + Numbers.number(amount.mean());
    }

    private String counts() {
        List<String> counts = new ArrayList<>();
        if (outcome.lost() > 0) {
            counts.add(Numbers.count(outcome.lost()) + " messages were lost");
        } else {
            counts.add(outcome.accounted() ? "no acknowledged message was lost" : "a loss cannot be ruled out");
        }
        if (outcome.duplicated() > 0) {
            counts.add(Numbers.count(outcome.duplicated()) + " arrived twice");
        }
        if (outcome.failed() > 0) {
            counts.add(Numbers.count(outcome.failed()) + " sends failed");
        }
        outcome.otherErrors()
                .forEach((activity, count) -> counts.add(
                        Numbers.count(count) + " " + activity + (count == 1 ? " call" : " calls") + " failed"));
        boolean oneRun = !outcome.ofSeveral() && outcome.costs().get(0).runs() == 1;
        return (oneRun ? Text.capitalised(Text.all(counts)) : "Over all runs, " + Text.all(counts)) + ".";
    }
}
