package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Comparisons;
import io.openmessaging.benchmark.analysis.Estimate;
import io.openmessaging.benchmark.analysis.Fairness;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.Yardstick;
import io.openmessaging.benchmark.check.Checks;
import io.openmessaging.benchmark.config.OperationsWorkload;
import io.openmessaging.benchmark.result.RunResult;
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
final class Sentences {
    private static final int MAX_SPELLED_OUT = 4;

    private final Findings findings;

    Sentences(Findings findings) {
        this.findings = findings;
    }

    List<String> answer() {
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
        if (findings.runs().stream().allMatch(run -> run.flaw().isPresent())) {
            Run first = findings.runs().get(0);
            String others = findings.runs().size() > 1 ? ", and no other run is valid" : "";
            return List.of(
                    "No valid result: " + first.name() + " " + first.flaw().orElseThrow() + others + ".");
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
        List<String> sentences = new ArrayList<>(findings.isMixed() ? tests() : best(sides));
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
                .filter(Sentences::lacksInterval)
                .map(comparison -> "No verdict: " + comparison.reason() + ".")
                .distinct()
                .limit(MAX_SPELLED_OUT)
                .forEach(sentences::add);
        return sentences;
    }

    private String alone(Side side) {
        if (OperationsWorkload.isTest(side.spec().workload())) {
            return side.name() + ": " + Run.worst(findings.runs(side)).passes() + ".";
        }
        Measure measure = findings.measure(side);
        Optional<Score> score = Score.of(side, measure);
        Optional<Score> rate = Stream.of("publish.rate", "consume.rate")
                .flatMap(name -> Score.of(side, findings.measures().named(name)).stream())
                .findFirst();
        if (rate.filter(Score::isValid).isPresent() && side.runs().stream().anyMatch(Yardstick::isSaturated)) {
            RunResult first = side.runs().stream()
                    .filter(Yardstick::isSaturated)
                    .findFirst()
                    .orElseThrow();
            // The mean rate says nothing of one step of a schedule, or of consumers that fell behind.
            if (first.steadyTarget().isEmpty() || Checks.consumersFellBehind(first)) {
                return side.name() + " did not keep up: "
                        + first.check("rate").orElseThrow().detail() + ".";
            }
            return side.name() + " did not keep the target rate: it reached "
                    + rate.get().amount() + ".";
        }
        if (score.filter(Score::isValid).isEmpty()) {
            Optional<String> flaw = Comparisons.flaw(side, measure.name());
            boolean figureless =
                    findings.runs().stream().allMatch(run -> run.flaw().isEmpty());
            return (figureless ? "The run completed, but gives no figure to judge: " : "No valid result: ")
                    + flaw.orElse("there are no samples") + ".";
        }
        String load = rate.filter(found -> measure.isLatency())
                .map(found -> " at " + found.measure().amount(found.mean()))
                .orElse("");
        String limit = side.spec()
                .workload()
                .text("latencyLimit")
                .filter(text -> measure.name().equals("maxRate"))
                .map(text -> ", holding " + text)
                .orElse("");
        return side.name() + ": " + measure.phrase() + " was " + score.get().amount() + load + limit + ".";
    }

    private List<String> compared(Comparison comparison) {
        Measure measure = findings.measures().named(comparison.metric());
        Double ratio = comparison.ratio();
        Estimate before = comparison.baselineEstimate();
        Estimate after = comparison.candidateEstimate();
        if (comparison.verdict() == Comparison.Verdict.INVALID || ratio == null || before == null || after == null) {
            return List.of(comparison.candidate() + " cannot be compared with " + comparison.baseline() + ": "
                    + comparison.reason() + ".");
        }
        String times = Words.ratio(ratio) + " times the " + measure.phrase();
        String amounts = "That is " + measure.amount(after.mean()) + " against " + measure.amount(before.mean());
        Optional<String> interval = Words.ratioInterval(comparison.low(), comparison.high());
        if (interval.isEmpty()) {
            return List.of(
                    comparison.candidate() + " had " + times + " of " + comparison.baseline()
                            + ", but there is no verdict: " + comparison.reason() + ".",
                    amounts + ".");
        }
        String detail = amounts + "; the ratio's " + Estimate.intervalName(comparison.confidence()) + " is "
                + interval.get() + ".";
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

    private List<String> best(List<Side> sides) {
        Measure measure = findings.measure(sides.get(0));
        if (Yardstick.direction(measure.name()) == Yardstick.Direction.NONE) {
            return List.of("None of the " + sides.size() + " configurations is best: " + measure.phrase()
                    + " has no better or worse.");
        }
        List<String> swept = Sweep.of(sides).stream()
                .limit(1)
                .flatMap(sweep -> SweepSentences.of(sweep, measure, findings).stream())
                .toList();
        if (!swept.isEmpty()) {
            return swept;
        }
        List<Score> valid =
                Score.of(sides, measure).stream().filter(Score::isValid).toList();
        String among = valid.size() == sides.size()
                ? "Of " + sides.size() + " configurations, "
                : "With " + valid.size() + " of " + sides.size() + " configurations valid, ";
        long tied = findings.rankings().stream()
                .flatMap(ranking -> ranking.places().stream())
                .filter(place -> place.rank() == 1)
                .count();
        String ties = tied > 1 ? ", but " + (tied - 1) + " of the others cannot be told from it" : "";
        return List.of(Score.best(valid)
                .map(best -> among + best.side().name() + " had the best " + measure.phrase() + ": " + best.amount()
                        + ties + ".")
                .orElseGet(() -> "No configuration can be called best: "
                        + Fairness.excluded(sides, measure.name())
                                .get(sides.get(0).name()) + "."));
    }

    private List<String> tests() {
        Map<Tone, Long> counts = findings.sides().stream()
                .collect(Collectors.groupingBy(
                        side -> Run.worst(findings.runs(side)).tone(), TreeMap::new, Collectors.counting()));
        List<String> parts = new ArrayList<>();
        counts.forEach((tone, count) -> parts.add(count
                + switch (tone) {
                    case GOOD -> " passed";
                    case UNSURE -> " could not be fully checked";
                    case WARN -> " ran with warnings";
                    case BAD -> " gave no valid result";
                }));
        List<String> sentences = new ArrayList<>(List.of(
                counts.size() == 1
                        ? "All " + parts.get(0).replaceFirst(" ", " tests ") + "."
                        : "Of " + findings.sides().size() + " tests, " + Words.list(parts) + "."));
        findings.byWorkload()
                .forEach((workload, sides) -> Sweep.of(sides).stream()
                        .limit(1)
                        .flatMap(sweep -> SweepSentences.of(sweep, findings.measure(sides.get(0)), findings).stream()
                                .limit(1))
                        .forEach(sentence -> sentences.add(workload + ": " + sentence)));
        return sentences;
    }

    /** For each pair of systems, how their comparisons came out. */
    private List<String> tallies() {
        if (!findings.hasSeveralSystems()) {
            return List.of();
        }
        Map<String, String> systems = findings.sides().stream().collect(Collectors.toMap(Side::name, findings::system));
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
                .collect(Collectors.groupingBy(Sentences::verdict, TreeMap::new, Collectors.counting()))
                .forEach((verdict, count) -> parts.add(verdict + " in " + count));
        String verdicts = ": " + Words.list(parts) + " of " + Words.count(alike.size(), "comparison");
        if (alike.stream().map(Comparison::metric).distinct().count() > 1) {
            return verdicts;
        }
        DoubleSummaryStatistics ratios = alike.stream()
                .filter(each -> each.verdict() != Comparison.Verdict.INVALID)
                .flatMap(each -> Stream.ofNullable(each.ratio()))
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
        String range = ratios.getCount() > 1
                ? "; the ratio runs from " + Words.ratio(ratios.getMin()) + " to "
                : "; the ratio is ";
        return ", by " + findings.measures().named(alike.get(0).metric()).phrase() + verdicts
                + (ratios.getCount() == 0 ? "" : range + Words.ratio(ratios.getMax()));
    }

    static String verdict(Comparison comparison) {
        return lacksInterval(comparison) ? "no verdict" : comparison.verdict().toString();
    }

    private static boolean lacksInterval(Comparison comparison) {
        return comparison.verdict() == Comparison.Verdict.INCONCLUSIVE && comparison.low() == null;
    }
}
