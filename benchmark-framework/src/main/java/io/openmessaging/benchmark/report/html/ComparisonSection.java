package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Comparisons;
import io.openmessaging.benchmark.analysis.Difference;
import io.openmessaging.benchmark.analysis.Estimate;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.report.ComparisonText;
import io.openmessaging.benchmark.report.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sides next to each other with their intervals, each ratio with its verdict, and the settings that differ. */
final class ComparisonSection implements Section {
    private static final int MAX_OPEN_ROWS = 12;
    private static final List<String> LATENCY_AND_CPU = List.of(
            "publish.avgMs",
            "publish.p99Ms",
            "publish.p999Ms",
            "endToEnd.avgMs",
            "endToEnd.p99Ms",
            "endToEnd.p999Ms",
            "generator.cpuNsPerMessage",
            "broker.cpuNsPerMessage");

    @Override
    public String title() {
        return "Comparison";
    }

    @Override
    public List<Block> blocks(Findings findings) {
        List<Comparison> comparisons = findings.comparisons();
        if (comparisons.isEmpty()) {
            return List.of();
        }
        List<Block> blocks = new ArrayList<>();
        List<Block> more = new ArrayList<>();
        findings.byWorkload().forEach((workload, sides) -> {
            // A sweep's own charts show its sides better than a long row of bars.
            if (sides.size() > 1 && (sides.size() == 2 || Sweep.of(sides).isEmpty())) {
                String prefix = findings.isMixed() ? workload + ": " : "";
                if (findings.rankings().stream()
                        .noneMatch(ranking -> ranking.workload().equals(workload))) {
                    blocks.addAll(bars(sides, findings.measure(sides.get(0)), prefix, findings));
                }
                more.addAll(otherFigures(sides, prefix, findings));
            }
        });
        List<Block> ratios = ratios(comparisons, findings.measures());
        if (comparisons.size() > MAX_OPEN_ROWS) {
            blocks.add(new Block.Fold("ratios", "All " + comparisons.size() + " ratios", null, ratios));
        } else {
            blocks.addAll(ratios);
        }

        blocks.add(Block.note(method(comparisons)));
        blocks.addAll(latencyAndCpu(findings));
        blocks.addAll(differences(comparisons));
        blocks.addAll(more);
        return blocks;
    }

    /** For one pair with an interval. These were not chosen beforehand, so they get no verdicts. */
    private static List<Block> latencyAndCpu(Findings findings) {
        List<Side> sides = findings.sides();
        if (sides.size() != 2) {
            return List.of();
        }
        List<List<Cell>> rows = LATENCY_AND_CPU.stream()
                .map(metric -> Comparisons.between(sides.get(0), sides.get(1), Optional.of(metric)))
                .filter(comparison -> comparison.verdict() != Comparison.Verdict.INVALID && comparison.low() != null)
                .map(comparison -> Stream.concat(
                                Stream.of(Cell.setting(comparison.metric())),
                                row(comparison).stream().skip(2))
                        .toList())
                .toList();
        List<String> headings = List.of(
                "Figure",
                "Ratio",
                "95% interval",
                sides.get(1).name(),
                sides.get(0).name());
        return rows.isEmpty()
                ? List.of()
                : List.of(new Block.Fold(
                        "latency-and-cpu", "Latency and CPU", null, List.of(Table.of(null, headings, rows))));
    }

    private static List<Block> otherFigures(List<Side> sides, String prefix, Findings findings) {
        Measure judged = findings.measure(sides.get(0));
        List<Block> blocks = new ArrayList<>();
        List<Block> others = findings.measures().main().stream()
                .filter(other -> !other.equals(judged))
                .flatMap(other -> bars(sides, other, prefix, findings).stream())
                .toList();
        if (!others.isEmpty()) {
            Block grid = new Block.Grid(others);
            blocks.add(
                    sides.size() <= 4 && !findings.isMixed()
                            ? grid
                            : new Block.Fold(
                                    "figures-"
                                            + findings.runs(sides.get(0)).get(0).id(),
                                    prefix + "More figures",
                                    null,
                                    List.of(grid)));
        }
        return blocks;
    }

    static List<Block> bars(List<Side> sides, Measure measure, String prefix, Findings findings) {
        List<Score> scores = Score.of(sides, measure);
        List<Chart.Line> bars = scores.stream()
                .map(score ->
                        new Chart.Line(score.side().name(), findings.colour(score.side()), 0, List.of(score.point(0))))
                .toList();
        return scores.isEmpty()
                ? List.of()
                : List.of(Chart.bars(prefix + measure.title(), measure.unit(), bars, Score.key(scores)));
    }

    /** A table for each figure that was judged. */
    private static List<Block> ratios(List<Comparison> comparisons, Measures measures) {
        return comparisons.stream()
                .collect(Collectors.groupingBy(Comparison::metric, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .<Block>map(alike -> Table.of(
                        "Verdicts on " + measures.named(alike.getKey()).phrase()
                                + measures.named(alike.getKey()).bracketedUnit(),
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
        Double ratio = valid ? comparison.ratio() : null;
        List<String> baseline = new ArrayList<>(List.of(comparison.baseline().split(", ")));
        baseline.removeAll(List.of(comparison.candidate().split(", ")));
        String against = "against " + (baseline.isEmpty() ? comparison.baseline() : String.join(", ", baseline));
        return List.of(
                Cell.of(comparison.candidate())
                        .with(valid && comparison.low() != null ? against : against + ": " + comparison.reason()),
                verdict(comparison),
                Cell.number(ratio == null ? Text.ABSENT : Words.ratio(ratio)),
                Cell.number(Words.ratioInterval(comparison.low(), comparison.high())
                        .filter(range -> valid)
                        .orElse(Text.ABSENT)),
                mean(comparison.candidateEstimate()),
                mean(comparison.baselineEstimate()));
    }

    private static Cell mean(@Nullable Estimate estimate) {
        return Cell.number(estimate == null ? Text.ABSENT : Text.number(estimate.mean()));
    }

    private static Cell verdict(Comparison comparison) {
        Tone tone = switch (comparison.verdict()) {
            case BETTER -> Tone.GOOD;
            case INCONCLUSIVE, DIFFERENT -> Tone.UNSURE;
            case WORSE -> Tone.BAD;
            case INVALID -> Tone.WARN;
        };
        return Cell.verdict(tone, Sentences.verdict(comparison));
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
                    names.size() == comparisons.size() ? value : value.with("in " + Words.list(names))));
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
