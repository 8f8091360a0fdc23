package io.openmessaging.benchmark.report.gate;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.RegressionGate;
import io.openmessaging.benchmark.analysis.RegressionGate.Answer;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.Tolerance;
import io.openmessaging.benchmark.analysis.choice.Choice;
import io.openmessaging.benchmark.analysis.choice.ChoicePair;
import io.openmessaging.benchmark.analysis.trend.Trend;
import io.openmessaging.benchmark.report.wording.ChoiceText;
import io.openmessaging.benchmark.report.wording.ComparisonText;
import io.openmessaging.benchmark.report.wording.FigureText;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.report.wording.TrendText;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.study.StudyOutcome;
import io.openmessaging.benchmark.text.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One thing that CI holds a result to: a figure's tolerance, an objective, or that a run is valid. */
public record GateCase(String configuration, String name, Answer answer, String detail) {
    static GateCase of(RegressionGate.Ruling ruling) {
        Comparison comparison = ruling.comparison();
        String ratio = change(comparison)
                + ComparisonText.contrast(comparison)
                + (!comparison.hasInterval() ? "" : " (" + ComparisonText.interval(comparison) + ")");
        Stream<String> why = ruling.advice().isEmpty() && !comparison.valid()
                ? Stream.of(comparison.reason())
                : ruling.advice().stream();
        return new GateCase(
                comparison.candidate(),
                name(comparison.metric(), ruling.tolerance()),
                ruling.answer(),
                Stream.concat(Stream.of(ratio), why).collect(Collectors.joining("; ")));
    }

    /** In percent, as the tolerance is. */
    private static String change(Comparison comparison) {
        Double ratio = comparison.ratio();
        return ratio == null || ratio == 1
                ? ""
                : Text.percent(Math.abs(ratio - 1)) + (ratio > 1 ? " higher, " : " lower, ");
    }

    static GateCase of(ChoicePair pair) {
        return new GateCase(
                pair.candidate().workload(),
                "a choice as good as the base's",
                pair.answer(),
                "the base chose " + chosen(pair.base()) + "; the candidate chose " + chosen(pair.candidate()));
    }

    private static String chosen(Choice choice) {
        return choice.winner().map(winner -> ChoiceText.name(choice, winner)).orElse("nothing")
                + (choice.isSettled() ? "" : " (not settled)");
    }

    static GateCase of(Trend trend) {
        return new GateCase(
                trend.configuration(),
                name(trend.metric().name(), trend.tolerance()),
                trend.state().answer(),
                String.join("; ", TrendText.clauses(trend)));
    }

    private static String name(String figure, Tolerance tolerance) {
        return figure + " within " + Numbers.exact(new BigDecimal(100 * tolerance.share(), MathContext.DECIMAL32))
                + "%";
    }

    static List<GateCase> ofObjectives(List<Side> sides) {
        return Stream.concat(
                        held(sides).flatMap(side -> side.objectives().stream().map(judged -> of(side, judged))),
                        Choice.allOf(sides.stream()
                                        .flatMap(side -> side.runs().stream())
                                        .toList())
                                .stream()
                                .map(GateCase::of))
                .toList();
    }

    /** Where the best point is sought, the others may miss. */
    private static Stream<Side> held(List<Side> sides) {
        return sides.stream().filter(side -> side.aim().goal() == null);
    }

    private static GateCase of(Choice choice) {
        Answer settled = choice.winner().isPresent() ? Answer.NO_WORSE : Answer.WORSE;
        return new GateCase(
                choice.workload(),
                "a point that qualifies",
                choice.isSettled() ? settled : Answer.CANNOT_TELL,
                String.join(" ", ChoiceText.answer(choice)));
    }

    private static GateCase of(Side side, Judgement judged) {
        Double value = judged.value();
        String amount = value == null
                ? ""
                : FigureText.amount(side.runs().get(0).metric(judged.objective().figure()), value)
                        + Text.interval(judged.low(), judged.high(), Numbers::number)
                                .map(range -> " (" + range + ")")
                                .orElse("");
        return new GateCase(
                side.name(),
                judged.objective().toString(),
                switch (judged.verdict()) {
                    case MET -> Answer.NO_WORSE;
                    case UNKNOWN -> Answer.CANNOT_TELL;
                    case MISSED -> Answer.WORSE;
                },
                Text.joined(amount, judged.reason()));
    }

    /** Each configuration's objectives, and whether its runs are valid. Empty where there is no objective to hold. */
    public static List<GateCase> of(Findings findings) {
        List<GateCase> cases = new ArrayList<>(ofObjectives(findings.sides()));
        if (!cases.isEmpty()) {
            held(findings.sides()).forEach(side -> cases.add(validity(side)));
        }
        return cases;
    }

    private static GateCase validity(Side side) {
        String flaws = side.runs().stream()
                .flatMap(run -> StudyOutcome.wasCompleted(run, side.runs())
                        ? run.checks().stream()
                                .filter(check -> run.completed() && check.verdict() == Check.Verdict.FAIL)
                                .map(check -> check.name() + ": " + check.detail())
                        : Stream.of(Objects.requireNonNullElse(run.failure(), "a run did not complete")))
                .distinct()
                .collect(Collectors.joining("; "));
        return new GateCase(side.name(), "valid runs", flaws.isEmpty() ? Answer.NO_WORSE : Answer.INVALID, flaws);
    }

    String outcome() {
        return switch (answer) {
            case NO_WORSE -> "passed";
            case CANNOT_TELL -> "cannot tell";
            case INVALID -> "invalid";
            case WORSE -> "failed";
        };
    }
}
