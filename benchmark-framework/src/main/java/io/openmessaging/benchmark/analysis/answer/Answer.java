package io.openmessaging.benchmark.analysis.answer;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.WorkloadFindings;
import io.openmessaging.benchmark.analysis.choice.Choice;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.result.RunResult;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the runs say to the question that they were made for. It rests on the saved results alone.
 *
 * @param conclusions the weightiest first; never empty
 * @param parts one for each workload, unless there is only one
 * @param miniature some run was made with {@code --quick}
 * @param standIns what took the place of the user's own systems
 * @param runs those whose checks bear on the answer: all but the completed runs of the points that a choice ruled out
 */
public record Answer(
        List<String> questions,
        List<Conclusion> conclusions,
        List<Part> parts,
        boolean miniature,
        List<String> standIns,
        List<Choice> choices,
        List<NamedRun> runs) {

    /** A workload's own answer. Its question may be empty. */
    public record Part(WorkloadFindings workload, String question, List<Conclusion> conclusions) {
        public String name() {
            return workload.name();
        }

        <T extends Conclusion> Optional<T> first(Class<T> kind) {
            return conclusions.stream().filter(kind::isInstance).map(kind::cast).findFirst();
        }
    }

    public static Answer of(Findings findings) {
        List<Choice> choices = Choice.of(findings);
        // Two lone systems meet even if their workloads have different names.
        boolean pair = findings.sides().size() == 2 && findings.comparisons().size() == 1;
        List<Part> parts = findings.isMixed() && !pair
                ? findings.workloads().stream()
                        .map(workload -> new Part(
                                workload,
                                workload.sides().get(0).aim().partQuestion(),
                                new Inquiry(findings, workload.sides()).conclusions(choices)))
                        .toList()
                : List.of();
        return new Answer(
                findings.sides().stream()
                        .map(Side::aim)
                        .flatMap(aim -> Stream.of(aim.question(), parts.isEmpty() ? aim.partQuestion() : ""))
                        .filter(question -> !question.isEmpty())
                        .distinct()
                        .toList(),
                lead(findings, parts, choices),
                parts,
                findings.sides().stream().anyMatch(side -> side.aim().quick()),
                findings.runs().stream()
                        .flatMap(run -> run.result().environment().standIns().stream())
                        .distinct()
                        .toList(),
                choices,
                bearing(findings, choices));
    }

    /** Those of the whole, where it has no parts. */
    public List<MonthlyCost> costs() {
        return conclusions.stream()
                .filter(MonthlyCost.class::isInstance)
                .map(MonthlyCost.class::cast)
                .toList();
    }

    /** The sides differ in their faults, so their costs are all that is set side by side. */
    public boolean isOfFaultsAlone() {
        return conclusions.get(0) instanceof FaultOutcome faults
                && FaultOutcome.isAllThatCompares(
                        faults.costs().stream().map(FaultCost::side).toList());
    }

    private static List<NamedRun> bearing(Findings findings, List<Choice> choices) {
        Set<Placement> open = choices.stream()
                .flatMap(choice -> Stream.concat(choice.winner().stream(), choice.openRivals().stream()))
                .flatMap(point -> point.runs().stream())
                .map(RunResult::placement)
                .collect(Collectors.toSet());
        return findings.runsBySide().stream()
                .filter(run ->
                        !Choice.covers(run.result()) || !run.result().completed() || open.contains(run.placement()))
                .toList();
    }

    private static List<Conclusion> lead(Findings findings, List<Part> parts, List<Choice> choices) {
        if (findings.sides().isEmpty()) {
            return List.of(new Conclusion.NoResults());
        }
        return parts.isEmpty()
                ? new Inquiry(findings, findings.sides()).conclusions(choices)
                : Overview.of(findings, parts);
    }
}
