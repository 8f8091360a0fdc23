package io.openmessaging.benchmark.report.wording;

import io.openmessaging.benchmark.analysis.Estimate;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.Sides;
import io.openmessaging.benchmark.analysis.choice.Choice;
import io.openmessaging.benchmark.analysis.choice.Obstacle;
import io.openmessaging.benchmark.analysis.choice.PointOutcome;
import io.openmessaging.benchmark.analysis.choice.PointOutcome.Standing;
import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A choice in words: the winner, its ties, and why each other point is out. */
public final class ChoiceText {
    private static final int MAX_LINES = 8;
    private static final int MAX_OBJECTIVES = 2;

    private ChoiceText() {}

    /** The first sentence is the headline. */
    public static List<String> answer(Choice choice) {
        if (choice.next().isPresent()) {
            return List.of("Nothing is chosen yet: the study stopped after "
                    + Text.count(choice.runs().size(), "run") + ". Repeat its command with --resume to finish it.");
        }
        return Stream.concat(
                        choice
                                .winner()
                                .map(winner -> chosen(choice, winner))
                                .orElseGet(() -> List.of(none(choice)))
                                .stream(),
                        open(choice).or(() -> ties(choice)).or(() -> nearest(choice)).stream())
                .toList();
    }

    private static List<String> chosen(Choice choice, PointOutcome winner) {
        Goal goal = choice.goal();
        String fresh = Text.count(goal.repeats() * (long) goal.cases().size(), "fresh run");
        String figure = winner.figure()
                .map(value -> ", at " + confirmed(choice, winner, value))
                .orElse("");
        if (goal.points().size() == 1) {
            return List.of("These settings " + demands(choice) + ", and " + fresh + " confirmed it" + figure + ".");
        }
        return List.of(
                "Choose " + name(choice, winner) + ".",
                "Of the points that " + demands(choice) + ", it has " + order(choice) + "; " + fresh + " confirmed it"
                        + figure + ".");
    }

    /** Tables give the mean of all its runs, which a reader must not take for a contradiction. */
    private static String confirmed(Choice choice, PointOutcome winner, double fresh) {
        Goal.Figure figure = choice.goal().figure().orElseThrow();
        Metric metric = choice.metric(figure.name());
        Estimate all = Estimate.of(new Side("", winner.runsIn(figure.inCase()), Map.of()), figure.name())
                .orElseThrow();
        String amount = FigureText.amount(metric, fresh);
        String overall = FigureText.amount(metric, all.mean());
        return amount.equals(overall)
                ? amount
                : amount + " (" + overall + " over all " + Text.count(all.runs(), "run") + ")";
    }

    private static String none(Choice choice) {
        int points = choice.points().size();
        String alone = choice.isSettled() ? "These settings do not " : "These settings could not be shown to ";
        String several = "None of the " + points + " points " + (choice.isSettled() ? "can " : "could be shown to ");
        return (points == 1 ? alone : several) + demands(choice) + ".";
    }

    private static String demands(Choice choice) {
        List<String> bounded = choice.boundedCases();
        List<String> cases = bounded.isEmpty() ? choice.goal().cases() : bounded;
        return (bounded.isEmpty() ? "carry the load" : objectives(choice))
                + (cases.contains("") ? "" : " (" + String.join("; ", cases) + ")");
    }

    /** Spelled out where they are few, since the reader may not have seen the command. */
    private static String objectives(Choice choice) {
        List<String> all = choice.runs().stream()
                .flatMap(run -> run.spec().resolved().objectives().stream())
                .distinct()
                .map(objective -> demand(choice, objective))
                .toList();
        return all.isEmpty() || all.size() > MAX_OBJECTIVES ? "meet every objective" : "meet " + Text.list(all);
    }

    /** Such as "the limit of 50 ms on p99 latency". */
    public static String demand(Choice choice, Objective objective) {
        return ComplianceText.demand(objective, choice.metric(objective.figure()));
    }

    /** Such as "the lowest brokers, then the lowest p99 latency". */
    private static String order(Choice choice) {
        List<String> criteria = Stream.concat(
                        choice.goal().keys().stream().map(key -> most(key) + Sides.brief(key.name())),
                        choice.goal().figures().stream()
                                .map(by -> most(by) + choice.metric(by.name()).words()))
                .toList();
        return criteria.isEmpty() ? "the first place" : String.join(", then ", criteria);
    }

    private static String most(Goal.Criterion criterion) {
        return criterion.highest() ? "the highest " : "the lowest ";
    }

    private static Optional<String> open(Choice choice) {
        List<PointOutcome> open = choice.openRivals();
        return open.stream()
                .findFirst()
                .map(first -> (choice.winner().isPresent() ? "Undecided, and perhaps better: " : "Undecided: ")
                        + name(choice, first) + " (" + reason(choice, first) + ")" + andMore(open) + ".");
    }

    private static Optional<String> ties(Choice choice) {
        List<PointOutcome> tied = choice.with(Standing.TIED);
        return tied.stream().findFirst().map(first -> "Tied with it: " + name(choice, first) + andMore(tied) + ".");
    }

    /** Where none qualifies, the last in the goal's order is the one that had the most to work with. */
    private static Optional<String> nearest(Choice choice) {
        if (choice.winner().isPresent()) {
            return Optional.empty();
        }
        PointOutcome point = choice.points()
                .get(choice.goal().keys().isEmpty() ? 0 : choice.points().size() - 1);
        return Optional.of((choice.points().size() == 1 ? "They" : "For one, " + name(choice, point)) + " "
                + reason(choice, point) + ".");
    }

    private static String andMore(List<PointOutcome> points) {
        return points.size() > 1 ? ", and " + (points.size() - 1) + " more" : "";
    }

    /** The flags that set the winner, quoted for a shell. */
    public static Optional<String> settings(Choice choice) {
        return choice.winner()
                .map(winner -> winner.point().flags())
                .filter(flags -> !flags.isEmpty())
                .map(Text::arguments);
    }

    /** For the terminal: a line for each of the other points that had to run, as far as a screen holds them. */
    public static List<String> points(Choice choice) {
        List<PointOutcome> others = choice.points().stream()
                .filter(point -> point.standing() != Standing.CHOSEN
                        && choice.points().size() > 1
                        && (point.obstacle().isPresent() || !point.runs().isEmpty()))
                .toList();
        List<String> lines = new ArrayList<>();
        others.stream()
                .limit(MAX_LINES)
                .forEach(point -> lines.add(name(choice, point) + ": " + reason(choice, point)));
        if (others.size() > MAX_LINES) {
            lines.add("The report has the other " + (others.size() - MAX_LINES) + ".");
        }
        return lines;
    }

    /** What tells a point from the others. */
    public static String name(Choice choice, PointOutcome outcome) {
        Goal.Candidate point = outcome.point();
        boolean oneSystem = choice.goal().points().stream()
                .allMatch(other -> other.variant().equals(point.variant()));
        return Text.joined(
                oneSystem && !point.values().isEmpty() ? "" : point.variant(),
                point.values().entrySet().stream()
                        .map(value -> Sides.brief(value.getKey()) + "=" + value.getValue())
                        .collect(Collectors.joining(", ")));
    }

    /** Words that follow the point's name. */
    public static String reason(Choice choice, PointOutcome point) {
        String figure = point.figure()
                .map(value -> ": "
                        + FigureText.amount(
                                choice.metric(choice.goal().figures().get(0).name()), value))
                .orElse("");
        return switch (point.standing()) {
            case CHOSEN -> "held on fresh runs" + figure;
            case TIED -> "cannot be told from the choice" + figure;
            case WORSE -> "is worse by more than noise" + figure;
            case OUTRANKED -> "ranks below the choice" + (point.runs().isEmpty() ? ", so it was not run" : "");
            case UNFINISHED -> "needs more runs";
            case MISSED, UNDECIDED -> obstacle(choice, point.obstacle().orElseThrow());
        };
    }

    private static String obstacle(Choice choice, Obstacle obstacle) {
        String subject = obstacle.subject();
        String where = (obstacle.inCase().isEmpty() ? "" : " in the case " + obstacle.inCase())
                + (obstacle.fresh() ? " when it was to be confirmed" : "");
        Optional<Judgement> judged = Optional.ofNullable(obstacle.judgement());
        String measured = judged.flatMap(one -> Optional.ofNullable(one.value())
                                .map(value -> FigureText.amount(
                                        choice.metric(one.objective().figure()), value)))
                        .map(amount -> ", with " + amount + " in " + Text.count(obstacle.runs(), "run"))
                        .orElse("")
                + judged.map(Judgement::reason)
                        .filter(why -> !why.isEmpty())
                        .map(why -> "; " + why)
                        .orElse("");
        return switch (obstacle.kind()) {
            case MISSED_OBJECTIVE -> "missed " + subject + where + measured;
            case SATURATED -> "did not keep up with the load" + where;
            case FAILED_CHECK -> "failed the " + subject + " check" + where;
            case UNKNOWN_OBJECTIVE -> "could not be shown to meet " + subject + where + measured;
            case HELD_BACK -> "fell short" + where + ", perhaps not by its own fault: " + subject;
            case FIGURE_IN_DOUBT -> "may be better than it measured" + where + ": " + subject;
            case OTHER_METHOD -> "cannot be compared" + where + ": " + subject;
            case NO_FIGURE -> "has no " + subject + where;
            case BROKE -> "broke" + where + ": " + subject;
        };
    }
}
