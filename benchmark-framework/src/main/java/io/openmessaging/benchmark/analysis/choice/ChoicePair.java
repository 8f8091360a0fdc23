package io.openmessaging.benchmark.analysis.choice;

import io.openmessaging.benchmark.analysis.RegressionGate;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.Tolerance;
import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One workload's choice, made twice. A gate judges what would be deployed: the winners, though they may differ. */
public record ChoicePair(Choice base, Choice candidate) {
    /** For each workload that has one choice in each set. */
    public static List<ChoicePair> of(List<RunResult> base, List<RunResult> candidate) {
        List<Choice> before = Choice.allOf(base);
        List<Choice> after = Choice.allOf(candidate);
        List<ChoicePair> pairs = new ArrayList<>();
        for (Choice choice : after) {
            List<Choice> earlier = ofWorkload(before, choice);
            if (earlier.size() == 1 && ofWorkload(after, choice).size() == 1) {
                if (!question(earlier.get(0).goal()).equals(question(choice.goal()))) {
                    throw new BenchmarkException("The base and the candidate choose by different things for '"
                            + choice.workload() + "'. Give both the same minimize, maximize and cases.");
                }
                pairs.add(new ChoicePair(earlier.get(0), choice));
            }
        }
        return pairs;
    }

    /** The gate on all the runs, with these choices judged by their winners. */
    public static RegressionGate gate(
            List<ChoicePair> choices,
            List<RunResult> base,
            List<RunResult> candidate,
            List<String> byLabels,
            List<Tolerance> tolerances) {
        Map<String, List<RegressionGate.Pair>> paired = new LinkedHashMap<>();
        choices.forEach(pair -> paired.put(pair.base.workload(), pair.winners(tolerances)));
        return RegressionGate.of(base, candidate, byLabels, tolerances, paired);
    }

    private static List<Choice> ofWorkload(List<Choice> choices, Choice like) {
        return choices.stream()
                .filter(choice -> choice.workload().equals(like.workload()))
                .toList();
    }

    private static Object question(Goal goal) {
        return List.of(goal.keys(), goal.figures(), goal.cases());
    }

    /** Whether the candidate's winner is as good as the base's in the goal's keys, such as needing no more brokers. */
    public RegressionGate.Answer answer() {
        if (!base.isSettled() || !candidate.isSettled()) {
            return RegressionGate.Answer.CANNOT_TELL;
        }
        return base.winner().isPresent() && (candidate.winner().isEmpty() || byKeys() > 0)
                ? RegressionGate.Answer.WORSE
                : RegressionGate.Answer.NO_WORSE;
    }

    /** Above 0 where the candidate's winner is behind. */
    private int byKeys() {
        return Selection.byKeys(base.goal())
                .compare(
                        candidate.winner().orElseThrow().point(),
                        base.winner().orElseThrow().point());
    }

    /** A figure that was asked for is judged in each case. The goal's own counts only where the keys are level, as in choosing. */
    private List<RegressionGate.Pair> winners(List<Tolerance> tolerances) {
        if (base.winner().isEmpty() || candidate.winner().isEmpty()) {
            return List.of();
        }
        Optional<Goal.Figure> figure = base.goal().figure();
        List<RegressionGate.Pair> pairs = new ArrayList<>();
        for (String inCase : base.goal().cases()) {
            Side first = winner("base", base, inCase);
            Side second = winner("candidate", candidate, inCase);
            for (Tolerance tolerance : Tolerance.applying(tolerances, first.runs())) {
                if (tolerance.figure().isPresent()) {
                    pairs.add(new RegressionGate.Pair(first, second, tolerance));
                } else if (byKeys() == 0
                        && figure.stream().allMatch(by -> by.inCase().equals(inCase))) {
                    pairs.add(new RegressionGate.Pair(
                            first, second, new Tolerance(figure.map(Goal.Figure::name), tolerance.share())));
                }
            }
        }
        return pairs;
    }

    private static Side winner(String role, Choice choice, String inCase) {
        List<RunResult> runs = choice.winner().orElseThrow().runsIn(inCase);
        return new Side(role + " " + runs.get(0).placement().describe(), runs, Map.of());
    }
}
