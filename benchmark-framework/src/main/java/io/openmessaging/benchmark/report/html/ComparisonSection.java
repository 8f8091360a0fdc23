package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Difference;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.WorkloadFindings;
import io.openmessaging.benchmark.report.wording.ComparisonText;
import io.openmessaging.benchmark.report.wording.FigureText;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The sides next to each other with their intervals, each ratio with its verdict, and the settings that differ. */
final class ComparisonSection {
    private static final int MAX_OPEN_ROWS = 12;

    private ComparisonSection() {}

    static List<Block> blocks(Findings findings) {
        List<Comparison> comparisons = findings.comparisons();
        if (comparisons.isEmpty()) {
            return List.of();
        }
        List<Block> blocks = new ArrayList<>();
        List<Block> more = new ArrayList<>();
        for (WorkloadFindings workload : findings.workloads()) {
            int sides = workload.sides().size();
            // A sweep's own charts show its sides better than a long row of bars.
            if (sides > 1 && (sides == 2 || workload.sweeps().isEmpty())) {
                if (workload.ranking().isEmpty()) {
                    blocks.addAll(Chart.bars(workload.scores(workload.judged()), workload, findings));
                }
                more.addAll(otherFigures(workload, findings));
            }
        }
        String all = "All " + comparisons.size() + " ratios";
        blocks.addAll(Block.foldIf(comparisons.size() > MAX_OPEN_ROWS, "ratios", all, ratios(findings)));

        blocks.add(Block.note(method(comparisons)));
        blocks.addAll(more);
        blocks.addAll(latencyAndCpu(findings.asides()));
        blocks.addAll(differences(comparisons));
        return blocks;
    }

    private static List<Block> latencyAndCpu(List<Comparison> asides) {
        if (asides.isEmpty()) {
            return List.of();
        }
        Columns<Comparison> table = new Columns<>(asides).add("Figure", aside -> Cell.setting(aside.metric()));
        addFigures(table, asides, asides.get(0).candidate(), asides.get(0).baseline());
        return List.of(Block.fold("latency-and-cpu", "Latency and CPU", List.of(table.titled(null))));
    }

    private static List<Block> otherFigures(WorkloadFindings workload, Findings findings) {
        Function<Boolean, Block> bars = key -> new Block.Grid(Chart.others(workload, findings, key).stream()
                .flatMap(other -> Chart.bars(Score.of(workload.sides(), other), workload, findings).stream())
                .toList());
        String id = "figures-" + findings.runs(workload.sides().get(0)).get(0).id();
        String summary = Chart.prefix(workload, findings) + "More figures";
        return workload.sides().size() > 4 || findings.isMixed()
                ? List.of(Block.fold(id, summary, List.of(bars.apply(true), bars.apply(false))))
                : List.of(bars.apply(true), Block.fold(id, summary, List.of(bars.apply(false))));
    }

    /** A table for each figure that was judged. */
    private static List<Block> ratios(Findings findings) {
        List<Block> tables = new ArrayList<>();
        for (String figure : findings.comparisons().stream()
                .map(Comparison::metric)
                .distinct()
                .toList()) {
            List<Comparison> alike = findings.comparisons().stream()
                    .filter(each -> each.metric().equals(figure))
                    .toList();
            Columns<Comparison> table = new Columns<>(alike)
                    .add("Sides", ComparisonSection::sides)
                    .add("Verdict", ComparisonSection::verdict);
            addFigures(table, alike, "Candidate", "Baseline");
            Metric metric = findings.metric(figure);
            tables.add(table.titled("Verdicts on " + metric.words() + FigureText.bracketedUnit(metric)));
        }
        return tables;
    }

    private static void addFigures(Columns<Comparison> table, List<Comparison> all, String candidate, String baseline) {
        String interval = ComparisonText.intervalName(all);
        table.number("Ratio", each -> each.valid() ? ComparisonText.ratioCell(each) : Text.ABSENT)
                .number(interval, each -> each.valid() ? ComparisonText.interval(each) : Text.ABSENT)
                .number(candidate, each -> ComparisonText.mean(each.candidateEstimate()))
                .number(baseline, each -> ComparisonText.mean(each.baselineEstimate()));
    }

    private static Cell sides(Comparison comparison) {
        List<String> baseline = new ArrayList<>(List.of(comparison.baseline().split(", ")));
        baseline.removeAll(List.of(comparison.candidate().split(", ")));
        String against = "against " + (baseline.isEmpty() ? comparison.baseline() : String.join(", ", baseline));
        boolean judged = comparison.valid() && comparison.hasInterval();
        return Cell.of(comparison.candidate()).with(judged ? against : against + ": " + comparison.reason());
    }

    private static Cell verdict(Comparison comparison) {
        Check.Verdict look = switch (comparison.verdict()) {
            case BETTER -> Check.Verdict.PASS;
            case INCONCLUSIVE, DIFFERENT -> Check.Verdict.UNKNOWN;
            case WORSE -> Check.Verdict.FAIL;
            case INVALID -> Check.Verdict.WARN;
        };
        return Cell.verdict(look, ComparisonText.verdict(comparison));
    }

    private static String method(List<Comparison> comparisons) {
        List<Comparison> judged =
                comparisons.stream().filter(each -> each.low() != null).toList();
        return "The ratio is the candidate's geometric mean over the baseline's."
                + (judged.stream().anyMatch(Comparison::paired)
                        ? " Interleaved runs are paired, with a t interval on their log ratios."
                        : "")
                + (judged.stream().anyMatch(each -> !each.paired())
                        ? " Runs that were not interleaved have Welch's interval, which cannot allow for drift between them."
                        : "")
                + (judged.size() > 1 ? " The intervals are widened for the number of comparisons." : "")
                + (judged.isEmpty() ? "" : " An interval that holds 1 is inconclusive, not equal.");
    }

    /** Pairs that differ in the same way share their rows. */
    private static List<Block> differences(List<Comparison> comparisons) {
        Map<Difference, List<String>> candidates = new LinkedHashMap<>();
        comparisons.forEach(comparison -> comparison
                .differences()
                .forEach(difference -> candidates
                        .computeIfAbsent(difference, key -> new ArrayList<>())
                        .add(comparison.candidate())));
        if (candidates.isEmpty()) {
            return List.of(Block.note("The sides' recorded settings are the same."));
        }
        boolean onePair = comparisons.size() == 1;
        Comparison first = comparisons.get(0);
        Columns<Difference> table = new Columns<>(candidates.keySet())
                .add("Setting", each -> Cell.setting(each.key()))
                .add(onePair ? first.baseline() : "Baseline", each -> setting(each.baseline()))
                .add(onePair ? first.candidate() : "Candidate", each -> {
                    List<String> names = candidates.getOrDefault(each, List.of());
                    Cell value = setting(each.candidate());
                    return names.size() == comparisons.size() ? value : value.with("in " + Text.list(names));
                });
        String caption = "Settings that differ";
        boolean many = candidates.size() > MAX_OPEN_ROWS / 2;
        return Block.foldIf(many, "differences", caption, List.of(table.titled(many ? null : caption)));
    }

    private static Cell setting(@Nullable String value) {
        return Cell.setting(Objects.requireNonNullElse(value, "not set"));
    }
}
