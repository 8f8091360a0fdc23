package io.openmessaging.benchmark.report.wording;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Estimate;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.MainFigures;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.WorkloadFindings;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The answer in words. The first sentence is the headline, and never rests on a run that is not valid. */
public final class Sentences {
    private static final int MAX_SPELLED_OUT = 4;

    private final Findings findings;

    public Sentences(Findings findings) {
        this.findings = findings;
    }

    public List<String> answer() {
        List<String> sentences = new ArrayList<>(verdicts());
        findings.sides().stream()
                .filter(side -> side.failures().size() < side.runs().size())
                .flatMap(side -> side.describeFailures().stream())
                .filter(failures -> !sentences.get(0).contains(failures))
                .limit(MAX_SPELLED_OUT)
                .forEach(failures -> sentences.add(failures + "."));
        return sentences;
    }

    private List<String> verdicts() {
        List<Side> sides = findings.sides();
        if (sides.isEmpty()) {
            return List.of("There are no results.");
        }
        if (findings.runs().stream().noneMatch(NamedRun::isValid)) {
            NamedRun first = findings.runs().get(0);
            String others = findings.runs().size() > 1 ? ", and no other run is valid" : "";
            return List.of("No valid result: " + first.name() + " "
                    + RunText.flaw(first).orElseThrow() + others + ".");
        }
        if (sides.size() == 1) {
            return List.of(alone(sides.get(0)));
        }
        if (!findings.parts().isEmpty()) {
            // Each part has an answer of its own.
            return tests().subList(0, 1);
        }
        if (sides.size() == 2 && findings.comparisons().size() == 1) {
            return compared(findings.comparisons().get(0));
        }
        List<String> sentences = new ArrayList<>(
                findings.isMixed() ? tests() : best(findings.workloads().get(0)));
        List<String> tallies = tallies();
        if (findings.isMixed() && tallies.size() == 1) {
            sentences.addAll(0, tallies);
        } else if (findings.hasSeveralSystems() && findings.comparisons().size() <= MAX_SPELLED_OUT) {
            findings.comparisons()
                    .forEach(comparison -> sentences.add(compared(comparison).get(0)));
            return sentences;
        } else if (tallies.size() <= MAX_SPELLED_OUT) {
            sentences.addAll(tallies);
        }
        findings.comparisons().stream()
                .filter(ComparisonText::lacksInterval)
                .map(comparison -> "No verdict: " + comparison.reason() + ".")
                .distinct()
                .limit(MAX_SPELLED_OUT)
                .forEach(sentences::add);
        return sentences;
    }

    private String alone(Side side) {
        if (findings.worstRun(side).isTest()) {
            return side.name() + ": " + RunText.passes(findings.worstRun(side)) + ".";
        }
        WorkloadFindings workload = findings.workload(side);
        Metric metric = workload.judged();
        Optional<Score> score = workload.score(side, metric.name()).filter(found -> found.flaw() == null);
        Optional<Score> rate =
                workload.score(side, Names.PUBLISH_RATE).or(() -> workload.score(side, Names.CONSUME_RATE));
        Optional<RunResult> saturated = side.runs().stream()
                .filter(run -> run.found(Check.Finding.SATURATED))
                .findFirst();
        if (rate.filter(found -> found.flaw() == null).isPresent() && saturated.isPresent()) {
            RunResult first = saturated.get();
            // The mean rate says nothing of one step of a schedule, or of consumers that fell behind.
            if (first.steadyTarget().isEmpty() || first.found(Check.Finding.CONSUMERS_BEHIND)) {
                return side.name() + " did not keep up: "
                        + first.checks().stream()
                                .filter(check -> check.findings().contains(Check.Finding.SATURATED))
                                .findFirst()
                                .orElseThrow()
                                .detail()
                        + ".";
            }
            return side.name() + " did not keep the target rate: it reached " + FigureText.amount(rate.get()) + ".";
        }
        if (score.isEmpty()) {
            boolean figureless = findings.runs().stream().allMatch(NamedRun::isValid);
            return (figureless ? "The run completed, but gives no figure to judge: " : "No valid result: ")
                    + workload.excluded().getOrDefault(side.name(), "there are no samples") + ".";
        }
        String load = rate.filter(found -> MainFigures.isWait(metric))
                .map(found -> " at " + FigureText.amount(found.metric(), found.mean()))
                .orElse("");
        String limit = side.runs()
                .get(0)
                .messaging()
                .pacing()
                .latencyLimit()
                .filter(text -> metric.name().equals(Names.MAX_RATE))
                .map(text -> ", holding " + text)
                .orElse("");
        return side.name() + ": " + metric.words() + " was " + FigureText.amount(score.get()) + load + limit + ".";
    }

    private List<String> compared(Comparison comparison) {
        Metric metric = findings.metric(comparison.metric());
        Double ratio = comparison.ratio();
        Estimate before = comparison.baselineEstimate();
        Estimate after = comparison.candidateEstimate();
        if (!comparison.valid() || ratio == null || before == null || after == null) {
            return List.of(comparison.candidate() + " cannot be compared with " + comparison.baseline() + ": "
                    + comparison.reason() + ".");
        }
        String times = Numbers.ratio(ratio) + " times the " + metric.words();
        String amounts = "That is " + FigureText.amount(metric, after.mean()) + " against "
                + FigureText.amount(metric, before.mean());
        if (comparison.low() == null) {
            return List.of(
                    comparison.candidate() + " had " + times + " of " + comparison.baseline()
                            + ", but there is no verdict: " + comparison.reason() + ".",
                    amounts + ".");
        }
        String detail = amounts + "; the ratio's " + Estimate.intervalName(comparison.confidence()) + " is "
                + ComparisonText.interval(comparison) + ".";
        if (comparison.verdict() == Comparison.Verdict.INCONCLUSIVE) {
            return List.of(
                    "Inconclusive: " + comparison.candidate() + " had " + times + " of " + comparison.baseline()
                            + ", which may be noise.",
                    detail + " This does not show that they are equal; more repeats would narrow it.");
        }
        String relation =
                comparison.verdict() + (comparison.verdict() == Comparison.Verdict.DIFFERENT ? " from " : " than ");
        return List.of(
                comparison.candidate() + " is " + relation + comparison.baseline() + ", with " + times + ".", detail);
    }

    private List<String> best(WorkloadFindings workload) {
        List<Side> sides = workload.sides();
        Metric metric = workload.judged();
        if (metric.better() == Metric.Better.NEITHER) {
            return List.of("None of the " + sides.size() + " configurations is best: " + metric.words()
                    + " has no better or worse.");
        }
        List<String> swept = SweepSentences.of(workload, findings);
        if (!swept.isEmpty()) {
            return swept;
        }
        List<Score> valid =
                workload.scores(metric).stream().filter(Score::isValid).toList();
        String among = valid.size() == sides.size()
                ? "Of " + sides.size() + " configurations, "
                : "With " + valid.size() + " of " + sides.size() + " configurations valid, ";
        long tied = findings.rankings().stream()
                .flatMap(ranking -> ranking.places().stream())
                .filter(place -> place.rank() == 1)
                .count();
        String ties = tied > 1 ? ", but " + (tied - 1) + " of the others cannot be told from it" : "";
        return List.of(Score.best(valid)
                .map(best -> among + best.side().name() + " had the best " + metric.words() + ": "
                        + FigureText.amount(best) + ties + ".")
                .orElseGet(() -> "No configuration can be called best: "
                        + workload.excluded().get(sides.get(0).name()) + "."));
    }

    private List<String> tests() {
        Map<Check.Verdict, Long> counts = findings.sides().stream()
                .collect(Collectors.groupingBy(
                        side -> findings.worstRun(side).standing(), TreeMap::new, Collectors.counting()));
        List<String> parts = new ArrayList<>();
        counts.forEach((standing, count) -> parts.add(count
                + switch (standing) {
                    case PASS -> " passed";
                    case UNKNOWN -> " could not be fully checked";
                    case WARN -> " ran with warnings";
                    case FAIL -> " gave no valid result";
                }));
        List<String> sentences = new ArrayList<>(List.of(
                counts.size() == 1
                        ? "All " + parts.get(0).replaceFirst(" ", " tests ") + "."
                        : "Of " + findings.sides().size() + " tests, " + Text.list(parts) + "."));
        for (WorkloadFindings workload : findings.workloads()) {
            SweepSentences.of(workload, findings).stream()
                    .limit(1)
                    .forEach(first -> sentences.add(workload.name() + ": " + first));
        }
        return sentences;
    }

    /** For each pair of systems, how their comparisons came out. */
    private List<String> tallies() {
        if (!findings.hasSeveralSystems()) {
            return List.of();
        }
        Map<String, String> systems = findings.systems();
        Map<String, List<Comparison>> byPair = findings.comparisons().stream()
                .filter(each -> !Objects.equals(systems.get(each.candidate()), systems.get(each.baseline())))
                .collect(Collectors.groupingBy(
                        each -> systems.get(each.candidate()) + " against " + systems.get(each.baseline()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return byPair.entrySet().stream()
                .map(pair -> pair.getKey() + tally(pair.getValue()) + ".")
                .toList();
    }

    private String tally(List<Comparison> alike) {
        List<String> parts = new ArrayList<>();
        alike.stream()
                .collect(Collectors.groupingBy(ComparisonText::verdict, TreeMap::new, Collectors.counting()))
                .forEach((verdict, count) -> parts.add(verdict + " in " + count));
        String verdicts = ": " + Text.list(parts) + " of " + Text.count(alike.size(), "comparison");
        if (alike.stream().map(Comparison::metric).distinct().count() > 1) {
            return verdicts;
        }
        DoubleSummaryStatistics ratios = alike.stream()
                .filter(Comparison::valid)
                .flatMap(each -> Stream.ofNullable(each.ratio()))
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
        String range = ratios.getCount() > 1
                ? "; the ratio runs from " + Numbers.ratio(ratios.getMin()) + " to "
                : "; the ratio is ";
        return ", by " + findings.metric(alike.get(0).metric()).words() + verdicts
                + (ratios.getCount() == 0 ? "" : range + Numbers.ratio(ratios.getMax()));
    }
}
