package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Difference;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.MainFigures;
import io.openmessaging.benchmark.analysis.WorkloadFindings;
import io.openmessaging.benchmark.report.wording.ComparisonText;
import io.openmessaging.benchmark.report.wording.FigureText;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.spi.Check;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
        List<Block> ratios = ratios(comparisons, findings.figures());
        if (comparisons.size() > MAX_OPEN_ROWS) {
            blocks.add(new Block.Fold("ratios", "All " + comparisons.size() + " ratios", null, ratios));
        } else {
            blocks.addAll(ratios);
        }

        blocks.add(Block.note(method(comparisons)));
        blocks.addAll(latencyAndCpu(findings.asides()));
        blocks.addAll(differences(comparisons));
        blocks.addAll(more);
        return blocks;
    }

    private static List<Block> latencyAndCpu(List<Comparison> asides) {
        if (asides.isEmpty()) {
            return List.of();
        }
        List<List<Cell>> rows = asides.stream()
                .map(aside -> Stream.concat(
                                Stream.of(Cell.setting(aside.metric())),
                                row(aside).stream().skip(2))
                        .toList())
                .toList();
        List<String> headings = List.of(
                "Figure",
                "Ratio",
                "95% interval",
                asides.get(0).candidate(),
                asides.get(0).baseline());
        return List.of(
                new Block.Fold("latency-and-cpu", "Latency and CPU", null, List.of(Table.of(null, headings, rows))));
    }

    private static List<Block> otherFigures(WorkloadFindings workload, Findings findings) {
        List<Block> others = findings.figures().headlines().stream()
                .filter(other -> !other.name().equals(workload.judged().name()))
                .flatMap(other -> Chart.bars(workload.scores(other), workload, findings).stream())
                .toList();
        List<Block> grid = others.isEmpty() ? others : List.of(new Block.Grid(others));
        String id = "figures-" + findings.runs(workload.sides().get(0)).get(0).id();
        return grid.isEmpty() || (workload.sides().size() <= 4 && !findings.isMixed())
                ? grid
                : List.of(new Block.Fold(id, Chart.prefix(workload, findings) + "More figures", null, grid));
    }

    /** A table for each figure that was judged. */
    private static List<Block> ratios(List<Comparison> comparisons, MainFigures figures) {
        return comparisons.stream()
                .collect(Collectors.groupingBy(Comparison::metric, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .<Block>map(alike -> Table.of(
                        "Verdicts on " + figures.metric(alike.getKey()).words()
                                + FigureText.bracketedUnit(figures.metric(alike.getKey())),
                        List.of(
                                "Sides",
                                "Verdict",
                                "Ratio",
                                ComparisonText.intervalName(alike.getValue()),
                                "Candidate",
                                "Baseline"),
                        alike.getValue().stream().map(ComparisonSection::row).toList()))
                .toList();
    }

    private static List<Cell> row(Comparison comparison) {
        boolean valid = comparison.verdict() != Comparison.Verdict.INVALID;

        List<String> baseline = new ArrayList<>(List.of(comparison.baseline().split(", ")));
        baseline.removeAll(List.of(comparison.candidate().split(", ")));
        String against = "against " + (baseline.isEmpty() ? comparison.baseline() : String.join(", ", baseline));
        return List.of(
                Cell.of(comparison.candidate())
                        .with(valid && comparison.low() != null ? against : against + ": " + comparison.reason()),
                verdict(comparison),
                Cell.number(valid ? ComparisonText.ratio(comparison.ratio()) : Text.ABSENT),
                Cell.number(valid ? ComparisonText.interval(comparison) : Text.ABSENT),
                Cell.number(ComparisonText.mean(comparison.candidateEstimate())),
                Cell.number(ComparisonText.mean(comparison.baselineEstimate())));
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
        List<List<Cell>> rows = new ArrayList<>();
        candidates.forEach((difference, names) -> {
            Cell value = Cell.setting(Objects.requireNonNullElse(difference.candidate(), "not set"));
            rows.add(List.of(
                    Cell.setting(difference.key()),
                    Cell.setting(Objects.requireNonNullElse(difference.baseline(), "not set")),
                    names.size() == comparisons.size() ? value : value.with("in " + Text.list(names))));
        });
        List<String> headings = List.of(
                "Setting",
                onePair ? comparisons.get(0).baseline() : "Baseline",
                onePair ? comparisons.get(0).candidate() : "Candidate");
        String caption = "Settings that differ";
        return List.of(
                rows.size() > MAX_OPEN_ROWS / 2
                        ? new Block.Fold("differences", caption, null, List.of(Table.of(null, headings, rows)))
                        : Table.of(caption, headings, rows));
    }
}
