package io.openmessaging.benchmark.report.wording;

import io.openmessaging.benchmark.analysis.MainFigures;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.answer.Compliance;
import io.openmessaging.benchmark.analysis.answer.Fitness;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Says which objectives are met, missed or unknown, and by how much. */
final class ComplianceText {
    private static final int MAX_SPELLED_OUT = 4;

    private ComplianceText() {}

    /** The operator shortens a side's name. Under a part's heading, a lone side needs none. */
    static List<String> of(Compliance compliance, UnaryOperator<String> named, boolean inPart) {
        if (compliance.ofSeveral()) {
            return several(compliance, named);
        }
        Compliance.Judged side = compliance.sides().get(0);
        List<Judgement> all = side.judgements();
        Stream<String> each = all.stream()
                .map(judgement -> Text.capitalised(judgement.verdict().toString()) + ": "
                        + Text.sentence(clause(side, judgement)));
        if (inPart) {
            return each.toList();
        }
        long alike = all.stream()
                .filter(judgement -> judgement.verdict() == side.worst().verdict())
                .count();
        String which = all.size() == 1
                ? "its objective"
                : (alike == all.size() ? "all " : alike + " of its ") + all.size() + " objectives";
        String name = side.side().name();
        String lead = switch (side.worst().verdict()) {
            case MET -> name + " meets " + which;
            case MISSED -> name + " misses " + which;
            case UNKNOWN -> "Cannot tell whether " + name + " meets " + which;
        };
        return Stream.concat(
                        Stream.of(lead.replace(" all 2 ", " both ") + ": " + Text.sentence(clause(side, side.worst()))),
                        each.skip(1))
                .toList();
    }

    private static List<String> several(Compliance compliance, UnaryOperator<String> named) {
        List<String> clauses = new ArrayList<>();
        for (Judgement.Verdict verdict :
                List.of(Judgement.Verdict.MET, Judgement.Verdict.MISSED, Judgement.Verdict.UNKNOWN)) {
            List<String> names = compliance.with(verdict).stream()
                    .map(side -> named.apply(side.side().name()))
                    .toList();
            if (!names.isEmpty()) {
                clauses.add(verdict
                        + (verdict == Judgement.Verdict.UNKNOWN ? " for " : " by ")
                        + (names.size() == compliance.sides().size() && names.size() > 1
                                ? (names.size() == 2 ? "both" : "all " + names.size())
                                : Text.list(names)));
            }
        }
        Stream<String> worst = compliance.sides().stream()
                .sorted(Comparator.comparing(
                                (Compliance.Judged side) -> side.worst().verdict())
                        .reversed()
                        .thenComparing(side -> Compliance.share(side.worst()).orElse(Double.POSITIVE_INFINITY)))
                .limit(
                        compliance.with(Judgement.Verdict.MET).size()
                                        == compliance.sides().size()
                                ? 1
                                : MAX_SPELLED_OUT)
                .map(side ->
                        "With " + named.apply(side.side().name()) + ", " + Text.sentence(clause(side, side.worst())));
        return Stream.concat(Stream.of("The objectives are " + String.join("; ", clauses) + "."), worst)
                .toList();
    }

    static String of(Fitness fitness) {
        Compliance compliance = fitness.compliance();
        if (fitness.verdict() == Judgement.Verdict.MET) {
            long objectives = compliance.sides().stream()
                    .flatMap(side -> side.judgements().stream()
                            .map(one -> List.of(side.side().workload(), one.objective())))
                    .distinct()
                    .count();
            return (fitness.warned() ? "Fit, with warnings to weigh" : "Fit") + ": no check failed in the "
                    + fitness.parts() + " parts that ran, and "
                    + (objectives == 1 ? "the objective is" : "all " + objectives + " objectives are") + " met.";
        }
        boolean missed = fitness.verdict() == Judgement.Verdict.MISSED;
        List<String> causes = Stream.concat(
                        (missed ? fitness.failedTests() : fitness.invalid())
                                .stream()
                                        .map(run -> run.name() + " "
                                                + RunText.flaw(run).orElseThrow()),
                        compliance.with(fitness.verdict()).stream()
                                .filter(side -> missed
                                        || fitness.invalid().stream()
                                                .noneMatch(run -> run.side().equals(side.side())))
                                .map(side -> "in " + side.side().name() + ", " + clause(side, side.worst())))
                .toList();
        return (missed ? "Not fit: " : "Cannot tell whether it is fit: ")
                + Text.sentence(causes.get(0) + (causes.size() > 1 ? " (and " + (causes.size() - 1) + " more)" : ""));
    }

    /** Such as "p99 latency is 61.0 ms, 22% over its limit of 50 ms". */
    private static String clause(Compliance.Judged side, Judgement judgement) {
        Metric metric = side.metric(judgement);
        Objective objective = judgement.objective();
        Double value = judgement.value();
        String source = source(objective);
        String words = metric.words() + (source.isEmpty() ? "" : " of " + source);
        String reason = judgement.reason();
        if (value == null) {
            return objective + " has no value to judge, since " + reason;
        }
        String amount = value == Math.rint(value)
                ? (Numbers.count(Math.round(value)) + " " + metric.unit()).strip()
                : FigureText.amount(metric, value);
        boolean bearsOut = objective.allows(value) == (judgement.verdict() == Judgement.Verdict.MET)
                && judgement.verdict() != Judgement.Verdict.UNKNOWN;
        return words + " is " + amount + ", " + margin(judgement, value) + " its " + bound(objective, metric)
                + (reason.isEmpty() ? "" : (bearsOut ? "; " : ", but ") + reason);
    }

    /** Such as "22% over", or "12.0 times" where a percentage would be hard to read. */
    private static String margin(Judgement judgement, double value) {
        double bound = judgement.objective().bound();
        if (value == bound) {
            return "at";
        }
        if (bound > 0 && value > 2 * bound) {
            return Numbers.number(value / bound) + " times";
        }
        return Compliance.share(judgement)
                        .map(share -> Text.percent(Math.abs(share)) + " ")
                        .orElse("")
                + (value > bound ? "over" : "under");
    }

    /** Such as "orders misses its limit of 50 ms on p99 latency". */
    static String miss(Side side, Objective objective) {
        Metric metric = MainFigures.metric(side.runs(), objective.figure());
        return (source(objective).isEmpty() ? "it" : source(objective)) + " misses its " + bound(objective, metric)
                + " on " + metric.words();
    }

    /** Such as "the limit of 50 ms on p99 latency of orders". */
    static String demand(Objective objective, Metric metric) {
        return "the " + bound(objective, metric) + " on " + metric.words()
                + (source(objective).isEmpty() ? "" : " of " + source(objective));
    }

    /** The stream, group or host that the objective is about; empty for the whole. */
    private static String source(Objective objective) {
        return objective
                .figure()
                .substring(Declarations.withoutSource(objective.figure()).length())
                .replaceFirst("@", "");
    }

    private static String bound(Objective objective, Metric metric) {
        String kind =
                objective.relation() == Objective.Relation.EQUAL ? "target" : objective.isFloor() ? "floor" : "limit";
        return (kind + " of " + Numbers.exact(objective.bound()) + " " + metric.unit()).strip();
    }
}
