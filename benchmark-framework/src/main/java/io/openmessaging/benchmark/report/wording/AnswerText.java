package io.openmessaging.benchmark.report.wording;

import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.answer.Answer;
import io.openmessaging.benchmark.analysis.answer.Best;
import io.openmessaging.benchmark.analysis.answer.Compliance;
import io.openmessaging.benchmark.analysis.answer.Conclusion;
import io.openmessaging.benchmark.analysis.answer.Curve;
import io.openmessaging.benchmark.analysis.answer.FaultOutcome;
import io.openmessaging.benchmark.analysis.answer.Fitness;
import io.openmessaging.benchmark.analysis.answer.MonthlyCost;
import io.openmessaging.benchmark.analysis.answer.SystemPair;
import io.openmessaging.benchmark.analysis.choice.Choice;
import io.openmessaging.benchmark.result.Bottleneck;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** An answer in plain sentences. The first is the headline. */
public final class AnswerText {
    private final String part;
    private final ContestText contests;

    /** Within a part, which is empty for the whole, a side's name need not repeat the part's. */
    private AnswerText(String part) {
        this.part = part;
        contests = new ContestText(name -> within(part, name));
    }

    public static List<String> of(Answer answer) {
        return new AnswerText("").sentences(answer.conclusions());
    }

    /** Without what the whole answer has said already. */
    public static String of(Answer.Part part, Answer whole) {
        List<Conclusion> own = part.conclusions().stream()
                .filter(conclusion -> !whole.conclusions().contains(conclusion))
                .toList();
        return String.join(" ", new AnswerText(part.name()).sentences(own.isEmpty() ? part.conclusions() : own));
    }

    /** The flags that set each choice's winner, to be pasted, by their captions. */
    public static Map<String, String> settings(Answer answer) {
        Map<String, String> settings = new LinkedHashMap<>();
        answer.choices()
                .forEach(choice -> ChoiceText.settings(choice)
                        .ifPresent(flags -> settings.put(
                                "The chosen settings" + (answer.parts().isEmpty() ? "" : " for " + choice.workload()),
                                flags)));
        return settings;
    }

    /** Why the answer may not hold for the user's own system. */
    public static Optional<String> scope(Answer answer) {
        String miniature = "This is a miniature (--quick): it shows the method, and is too small to decide by.";
        String standIns = "Standing in: " + Text.list(answer.standIns()) + ", so this says nothing of your own.";
        return Optional.of(((answer.miniature() ? miniature : "")
                                + (answer.standIns().isEmpty() ? "" : " " + standIns))
                        .strip())
                .filter(text -> !text.isEmpty());
    }

    private static String within(String part, String side) {
        String rest = (", " + side + ", ").replace(", " + part + ", ", ", ");
        return part.isEmpty() || rest.equals(", ") ? side : rest.substring(2, rest.length() - 2);
    }

    private List<String> sentences(List<Conclusion> conclusions) {
        return conclusions.stream()
                .flatMap(conclusion -> say(conclusion).stream())
                .distinct()
                .toList();
    }

    private List<String> say(Conclusion conclusion) {
        if (conclusion instanceof Conclusion.Chosen chosen) {
            return ChoiceText.answer(chosen.choice());
        } else if (conclusion instanceof Conclusion.Choices several) {
            return List.of(choices(several.choices()));
        } else if (conclusion instanceof Conclusion.Compared compared) {
            return contests.compared(compared);
        } else if (conclusion instanceof Conclusion.AgainstBaseline several) {
            return contests.againstBaseline(several);
        } else if (conclusion instanceof MonthlyCost cost) {
            return CostText.answer(cost, name -> within(part, name));
        } else if (conclusion instanceof Best best) {
            return contests.best(best);
        } else if (conclusion instanceof Conclusion.Leaders leaders) {
            return List.of(leaders(leaders.best()));
        } else if (conclusion instanceof SystemPair tally) {
            return List.of(ContestText.tally(tally));
        } else if (conclusion instanceof Compliance compliance) {
            return ComplianceText.of(compliance, name -> within(part, name), !part.isEmpty());
        } else if (conclusion instanceof Fitness fitness) {
            return List.of(ComplianceText.of(fitness));
        } else if (conclusion instanceof Curve curve) {
            return CurveText.of(curve, part.isEmpty());
        } else if (conclusion instanceof Conclusion.Shapes shapes) {
            return CurveText.of(shapes);
        } else if (conclusion instanceof FaultOutcome faults) {
            return new FaultText(faults, name -> within(part, name)).sentences();
        } else if (conclusion instanceof Conclusion.Measured measured) {
            return measured(measured);
        } else if (conclusion instanceof Conclusion.Capacity capacity) {
            return List.of(capacity(capacity));
        } else if (conclusion instanceof Conclusion.FellBehind behind) {
            return List.of(fellBehind(behind));
        } else if (conclusion instanceof Conclusion.Tested tested) {
            return List.of(about(tested.run().side(), RunText.passes(tested.run())));
        } else if (conclusion instanceof Conclusion.Standing standing) {
            return List.of(standing(standing));
        } else if (conclusion instanceof Conclusion.FailedAttempts failed) {
            return List.of(failed.side().describeFailures().orElseThrow() + ".");
        }
        return noAnswer(conclusion);
    }

    private static List<String> noAnswer(Conclusion conclusion) {
        if (conclusion instanceof Conclusion.NoValidRun none) {
            return List.of("No valid result: " + none.first().name() + " "
                    + RunText.flaw(none.first()).orElseThrow()
                    + (none.runs() > 1 ? ", and no other run is valid." : "."));
        } else if (conclusion instanceof Conclusion.NoPrice) {
            return List.of(
                    "No answer on cost: a price is missing.",
                    "Run with --price-per-hour PRICE, or price these results with: bin/benchmark report DIR --prices FILE --results NEW");
        } else if (conclusion instanceof Conclusion.NoRival) {
            return List.of(
                    "One machine was measured, so none can be called the cheapest yet.",
                    "Run this on another, each with a --label, and merge them with: bin/benchmark report DIR1 DIR2 --results NEW");
        } else if (conclusion instanceof Conclusion.NoFigure none) {
            return List.of("No answer on " + none.metric().words() + ": " + Text.sentence(none.reason()));
        } else if (conclusion instanceof Conclusion.FellBack fell) {
            String who = !fell.likeTheRest() || fell.sides() == 1
                    ? "a side"
                    : fell.sides() == 2 ? "both sides" : "all sides";
            return List.of(
                    "No answer: " + (fell.sides() == 1 ? "it" : who) + " ran over " + fell.ranAs() + ".",
                    "The checks say why " + fell.side().variant() + " fell back; mend that, and run it again.");
        }
        return List.of("There are no results.");
    }

    /** A part's name stands above its sentences already. */
    private String about(Side side, String clause) {
        return (part.isEmpty() ? side.name() + ": " + clause : Text.opening(clause)) + ".";
    }

    private List<String> measured(Conclusion.Measured measured) {
        Score score = measured.score();
        String figure = about(
                score.side(),
                score.metric().words() + " was " + FigureText.amount(score)
                        + measured.load()
                                .map(rate -> (score.side().runs().get(0).has(Phase.Trait.SCHEDULED)
                                                ? " over changing rates, with a mean of "
                                                : " at ")
                                        + FigureText.mean(rate))
                                .orElse(""));
        return score.exclusion() == null
                ? List.of(figure)
                : List.of(figure, "That is in doubt: " + Text.sentence(score.exclusion()));
    }

    private static String capacity(Conclusion.Capacity capacity) {
        Score rate = capacity.rate();
        String carried = capacity.scale()
                .map(scale -> (scale.mean() < 1 ? "only " : "") + Numbers.ratio(scale.mean())
                        + " times this traffic, which is ")
                .orElse("");
        return rate.side().name() + " carries " + carried + FigureText.amount(rate)
                + capacity.beyond()
                        .map(step -> "; beyond that, "
                                + Text.sentence(
                                        step.missed() == null
                                                ? step.verdict()
                                                : ComplianceText.miss(rate.side(), step.missed())))
                        .orElse(".")
                + ownWork(rate.side()).map(words -> " " + words).orElse("");
    }

    /** Says that the consumers' own work was the limit, where it was. */
    private static Optional<String> ownWork(Side side) {
        return side.runs().stream()
                .flatMap(run -> run.measuredPhases().stream())
                .map(Phase::bottleneck)
                .filter(Objects::nonNull)
                .filter(Bottleneck::groupsAlone)
                .findFirst()
                .map(found -> "The consumers' own work was the limit, and not " + side.name() + ": the run was "
                        + Text.sentence(found.detail()));
    }

    private static String fellBehind(Conclusion.FellBehind behind) {
        return ownWork(behind.side())
                .orElseGet(() -> behind.side().name()
                        + behind.reached()
                                .map(rate ->
                                        " did not keep the target rate: it reached " + FigureText.amount(rate) + ".")
                                .orElse(" did not keep up: "
                                        + Text.sentence(behind.check().detail())));
    }

    private static String choices(List<Choice> choices) {
        return choices.stream()
                .map(choice -> choice.workload() + ", "
                        + choice.winner()
                                .map(winner -> "choose " + ChoiceText.name(choice, winner))
                                .orElse("nothing is chosen")
                        + (choice.isSettled() ? "" : " (not settled)"))
                .collect(Collectors.joining("; for ", "For ", "."));
    }

    private static String leaders(Map<String, Best> parts) {
        Map<Optional<String>, List<String>> byWinner = new LinkedHashMap<>();
        parts.forEach((name, best) -> byWinner.computeIfAbsent(
                        best.winner().map(score -> within(name, score.side().name())), unseen -> new ArrayList<>())
                .add(name));
        boolean priced = parts.values().stream().allMatch(best -> best.metric().is(Metric.Trait.OF_PRICE));
        String best = priced ? "the cheapest" : "the best";
        String clauses = byWinner.entrySet().stream()
                .map(won -> won.getKey().map(side -> side + " is " + best).orElse("none is shown to be " + best)
                        + " in " + Text.list(won.getValue()))
                .collect(Collectors.joining("; "));
        return (byWinner.keySet().iterator().next().isEmpty() ? Text.capitalised(clauses) : clauses) + ".";
    }

    private static String standing(Conclusion.Standing standing) {
        return standing.flawed().isEmpty()
                ? "Each of the " + standing.parts() + " workloads gave a valid result, and has an answer of its own."
                : "The answer is incomplete: of " + standing.parts() + " workloads, " + Text.list(standing.flawed())
                        + " had a run that is not valid.";
    }
}
