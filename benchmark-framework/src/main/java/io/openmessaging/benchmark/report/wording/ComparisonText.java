package io.openmessaging.benchmark.report.wording;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Difference;
import io.openmessaging.benchmark.analysis.Estimate;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Comparisons in words, for the terminal and for Markdown. */
public final class ComparisonText {
    private static final int MAX_DIFFERENCES = 8;

    private ComparisonText() {}

    /** A short paragraph for each comparison. */
    public static String plain(List<Comparison> comparisons) {
        return plain(comparisons, false);
    }

    /** Under a gate, an interval that holds 1 is no gap to fill: the tolerance decides, and may have passed it. */
    public static String plain(List<Comparison> comparisons, boolean gated) {
        List<String> lines = new ArrayList<>();
        for (Comparison comparison : comparisons) {
            lines.add("");
            lines.add(comparison.candidate() + " against " + comparison.baseline() + ": "
                    + (gated ? gatedVerdict(comparison) : comparison.verdict().toString()));
            lines.add("  " + comparison.metric() + " " + mean(comparison.candidateEstimate()) + " against "
                    + mean(comparison.baselineEstimate()) + ", " + contrast(comparison)
                    + (!comparison.hasInterval()
                            ? ""
                            : " (" + Estimate.intervalName(comparison.confidence()) + " " + interval(comparison) + "; "
                                    + method(comparison) + ")"));
            remarks(comparison, gated).forEach(remark -> lines.add("  " + remark));
        }
        return lines.stream().map(Text::plain).collect(Collectors.joining("\n"));
    }

    /** For the gate: a table, and under it the reasons and the settings that differ. */
    public static String markdown(List<Comparison> comparisons) {
        List<String> lines = new ArrayList<>(List.of(
                "| Candidate | Baseline | Metric | Candidate mean | Baseline mean | Ratio | "
                        + intervalName(comparisons) + " | Runs | Verdict |",
                "|---|---|---|--:|--:|--:|---|---|---|"));
        List<String> remarks = new ArrayList<>();
        for (Comparison comparison : comparisons) {
            lines.add(Stream.of(
                            escaped(comparison.candidate()),
                            escaped(comparison.baseline()),
                            escaped(comparison.metric()),
                            mean(comparison.candidateEstimate()),
                            mean(comparison.baselineEstimate()),
                            ratioCell(comparison),
                            interval(comparison),
                            method(comparison),
                            "**" + gatedVerdict(comparison) + "**")
                    .collect(Collectors.joining(" | ", "| ", " |")));
            remarks(comparison, true)
                    .forEach(remark -> remarks.add("- " + escaped(comparison.candidate() + ": " + remark)));
        }
        if (!remarks.isEmpty()) {
            lines.add("");
            lines.addAll(remarks.stream().distinct().toList());
        }
        return String.join("\n", lines);
    }

    /** The heading of a column of intervals. */
    public static String intervalName(List<Comparison> comparisons) {
        List<String> names = comparisons.stream()
                .map(each -> Estimate.intervalName(each.confidence()))
                .distinct()
                .toList();
        return names.size() == 1 ? names.get(0) : "Interval";
    }

    private static String gatedVerdict(Comparison comparison) {
        return holdsOne(comparison) ? "no clear change" : comparison.verdict().toString();
    }

    private static boolean holdsOne(Comparison comparison) {
        return comparison.verdict() == Comparison.Verdict.INCONCLUSIVE && comparison.hasInterval();
    }

    private static List<String> remarks(Comparison comparison, boolean gated) {
        List<String> remarks = new ArrayList<>();
        String reason = comparison.reason();
        if (!reason.isEmpty() && !(gated && holdsOne(comparison))) {
            remarks.add("No verdict: " + reason + (reason.endsWith("?") ? "" : "."));
        }
        comparison.failures().stream()
                .filter(failures -> !reason.startsWith(failures))
                .forEach(failures -> remarks.add(failures + "; the figures are from the others."));
        List<Difference> differences = comparison.differences();
        differences.stream()
                .limit(MAX_DIFFERENCES)
                .forEach(difference -> remarks.add("Differs in " + difference.describe()));
        if (differences.size() > MAX_DIFFERENCES) {
            remarks.add("Differs in " + (differences.size() - MAX_DIFFERENCES) + " more settings");
        }
        return remarks;
    }

    private static String method(Comparison comparison) {
        return runs(comparison.candidateEstimate()) + " and " + runs(comparison.baselineEstimate()) + " runs, "
                + (comparison.paired() ? "paired" : "unpaired");
    }

    private static int runs(@Nullable Estimate estimate) {
        return estimate == null ? 0 : estimate.runs();
    }

    public static String mean(@Nullable Estimate estimate) {
        return estimate == null ? Text.ABSENT : Numbers.number(estimate.mean());
    }

    /** Of the ratio, or of the difference that stands in for it. */
    public static String interval(Comparison comparison) {
        return Text.interval(comparison.low(), comparison.high(), Numbers::ratio)
                .or(() -> Optional.ofNullable(comparison.excess()).flatMap(FigureText::interval))
                .orElse(Text.ABSENT);
    }

    /** Such as "ratio 1.20", or "difference 36.0" where there is no ratio. */
    public static String contrast(Comparison comparison) {
        return comparison.excess() == null
                ? "ratio " + ratio(comparison.ratio())
                : "difference " + mean(comparison.excess());
    }

    /** For a column of ratios. */
    public static String ratioCell(Comparison comparison) {
        return comparison.excess() == null ? ratio(comparison.ratio()) : contrast(comparison);
    }

    public static String ratio(@Nullable Double ratio) {
        return ratio == null ? Text.ABSENT : Numbers.ratio(ratio);
    }

    /** The verdict's own word, unless there is no interval. */
    public static String verdict(Comparison comparison) {
        return lacksInterval(comparison) ? "no verdict" : comparison.verdict().toString();
    }

    static boolean lacksInterval(Comparison comparison) {
        return comparison.verdict() == Comparison.Verdict.INCONCLUSIVE && !comparison.hasInterval();
    }

    /** As text in Markdown. */
    public static String escaped(String text) {
        return Text.plain(text).replaceAll("[\\\\`*_\\[\\]<>|&~#!@$]", "\\\\$0");
    }
}
