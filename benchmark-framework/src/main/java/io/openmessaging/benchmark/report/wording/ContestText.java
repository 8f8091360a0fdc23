package io.openmessaging.benchmark.report.wording;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Estimate;
import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.answer.Best;
import io.openmessaging.benchmark.analysis.answer.Conclusion;
import io.openmessaging.benchmark.analysis.answer.SystemPair;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sentences that set sides against each other. */
final class ContestText {
    private static final int MAX_REASONS = 2;

    private final UnaryOperator<String> named;

    /** The operator shortens a side's name. */
    ContestText(UnaryOperator<String> named) {
        this.named = named;
    }

    List<String> compared(Conclusion.Compared compared) {
        Metric metric = compared.metric();
        Comparison comparison = compared.comparison();
        String candidate = named.apply(comparison.candidate());
        String baseline = named.apply(comparison.baseline());
        Double ratio = comparison.ratio();
        Estimate before = comparison.baselineEstimate();
        Estimate after = comparison.candidateEstimate();
        if (!comparison.valid() || before == null || after == null) {
            return List.of(
                    candidate + " cannot be compared with " + baseline + ": " + Text.sentence(comparison.reason()));
        }
        if (ratio == null && before.mean() == 0 && after.mean() == 0) {
            return List.of(candidate + " and " + baseline + " both had no " + metric.words() + ".");
        }
        String times = (ratio != null
                        ? Numbers.ratio(ratio) + " times the "
                        : FigureText.amount(metric, Math.abs(after.mean() - before.mean()))
                                + (after.mean() > before.mean() ? " above the " : " below the "))
                + metric.words();
        String amounts =
                FigureText.amount(metric, after.mean()) + " against " + FigureText.amount(metric, before.mean());
        if (!comparison.hasInterval()) {
            return List.of(
                    candidate + " had " + times + " of " + baseline + " (" + amounts + "), which proves nothing yet.",
                    "No verdict: " + Text.sentence(comparison.reason()));
        }
        String interval = (ratio == null ? "The difference's " : "The ratio's ")
                + Estimate.intervalName(comparison.confidence()) + " is " + ComparisonText.interval(comparison);
        if (comparison.verdict() == Comparison.Verdict.INCONCLUSIVE) {
            return List.of(
                    "Inconclusive: " + candidate + " had " + times + " of " + baseline + " (" + amounts
                            + "), which may be noise.",
                    interval + ". That does not show them equal; more --repeats would narrow it.");
        }
        String relation =
                comparison.verdict() + (comparison.verdict() == Comparison.Verdict.DIFFERENT ? " from " : " than ");
        return List.of(
                candidate + " is " + relation + baseline + ", with "
                        + (ratio == null && comparison.verdict() == Comparison.Verdict.BETTER
                                ? "less " + metric.words()
                                : ratio == null ? "more " + metric.words() : times)
                        + ": " + amounts + ".",
                interval + ".");
    }

    List<String> againstBaseline(Conclusion.AgainstBaseline several) {
        Metric metric = several.metric();
        List<String> shown = new ArrayList<>();
        List<String> unclear = new ArrayList<>();
        List<String> unjudged = new ArrayList<>();
        Set<String> reasons = new LinkedHashSet<>();
        for (Comparison each : several.comparisons()) {
            String side =
                    named.apply(each.candidate()) + (each.valid() ? bracketed(metric, each.candidateEstimate()) : "");
            if (!each.valid() || !each.hasInterval()) {
                unjudged.add(side);
                reasons.add("No verdict: " + Text.sentence(each.reason()));
            } else if (each.verdict() == Comparison.Verdict.INCONCLUSIVE) {
                unclear.add(side);
            } else {
                shown.add(change(each) + " with " + side);
            }
        }
        List<String> clauses = new ArrayList<>();
        if (!shown.isEmpty()) {
            clauses.add("is " + Text.list(shown));
        }
        if (!unclear.isEmpty()) {
            clauses.add("shows no clear difference with " + Text.list(unclear) + "; more --repeats may show one");
        }
        if (!unjudged.isEmpty()) {
            clauses.add("has no verdict with " + Text.list(unjudged));
        }
        Comparison first = several.comparisons().get(0);
        boolean believed = several.comparisons().stream().anyMatch(Comparison::valid);
        String lead = "Against " + named.apply(first.baseline())
                + (believed ? bracketed(metric, first.baselineEstimate()) : "") + ", " + metric.words() + " "
                + clauses.get(0) + ".";
        return Stream.of(
                        Stream.of(lead),
                        clauses.stream().skip(1).map(clause -> "It " + clause + "."),
                        reasons.stream().limit(MAX_REASONS))
                .flatMap(Function.identity())
                .toList();
    }

    private static String bracketed(Metric metric, @Nullable Estimate estimate) {
        return estimate == null ? "" : " (" + FigureText.amount(metric, estimate.mean()) + ")";
    }

    private static String change(Comparison comparison) {
        Double ratio = comparison.ratio();
        if (ratio == null) {
            return comparison.verdict() == Comparison.Verdict.BETTER ? "lower" : "higher";
        }
        return ratio >= 2
                ? Numbers.ratio(ratio) + " times as high"
                : Text.percent(Math.abs(ratio - 1)) + (ratio < 1 ? " lower" : " higher");
    }

    List<String> best(Best best) {
        List<String> sentences = new ArrayList<>(List.of(order(best)));
        best.excluded().values().stream()
                .findFirst()
                .ifPresent(reason -> sentences.add(leftOut(best.excluded().size(), reason)));
        return sentences;
    }

    static String leftOut(int count, String firstReason) {
        return (count == 1 ? "Left out: " : count + " are left out, the first since ") + Text.sentence(firstReason);
    }

    private String order(Best best) {
        Metric metric = best.metric();
        List<Score> leaders = best.leaders();
        Score first = leaders.get(0);
        Score last = leaders.get(leaders.size() - 1);
        boolean priced = metric.is(Metric.Trait.OF_PRICE);
        if (best.winner().isPresent()) {
            Score next = best.behind().get(0);
            return name(first) + (priced ? " is the cheapest: " : " has the best " + metric.words() + ": ")
                    + FigureText.mean(first) + ", against " + FigureText.mean(next) + " for the next, " + name(next)
                    + ".";
        }
        if (leaders.size() == 1) {
            return "Only " + name(first) + " counts, with a " + metric.words() + " of " + FigureText.mean(first) + ".";
        }
        String range = FigureText.title(metric) + " runs from " + FigureText.mean(first) + " (" + name(first) + ") to "
                + FigureText.mean(last) + " (" + name(last) + ")";
        if (metric.better() == Metric.Better.NEITHER) {
            return range + "; it has no better or worse.";
        }
        if (!best.hasIntervals()) {
            return range + "; the order may be noise without --repeats 3.";
        }
        return (priced ? "None is clearly the cheapest: " : "None is clearly the best: ")
                + Text.list(leaders.stream().map(this::name).toList()) + " cannot be told apart in " + metric.words()
                + " ("
                + Numbers.number(first.mean()) + " to " + FigureText.mean(last) + ")"
                + (best.behind().isEmpty()
                        ? "; more --repeats may part them."
                        : "; behind them: "
                                + Text.list(best.behind().stream()
                                        .map(score -> name(score) + " (" + FigureText.mean(score) + ")")
                                        .toList())
                                + ".");
    }

    private String name(Score score) {
        return named.apply(score.side().name());
    }

    static String tally(SystemPair tally) {
        List<Comparison> alike = tally.comparisons();
        List<String> parts = new ArrayList<>();
        alike.stream()
                .collect(Collectors.groupingBy(ComparisonText::verdict, TreeMap::new, Collectors.counting()))
                .forEach((verdict, count) -> parts.add(verdict + " in " + count));
        DoubleSummaryStatistics ratios = alike.stream()
                .filter(each -> each.valid() && tally.metric().isPresent())
                .flatMap(each -> Stream.ofNullable(each.ratio()))
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
        String range = ratios.getCount() > 1
                ? "; the ratio runs from " + Numbers.ratio(ratios.getMin()) + " to "
                : "; the ratio is ";
        return tally.candidate() + " against " + tally.baseline()
                + tally.metric().map(metric -> ", by " + metric.words()).orElse("")
                + ": " + Text.list(parts) + " of " + Text.count(alike.size(), "comparison")
                + (ratios.getCount() == 0 ? "" : range + Numbers.ratio(ratios.getMax())) + ".";
    }
}
