package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.MainFigures;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.config.OperationsWorkload;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.report.wording.FigureText;
import io.openmessaging.benchmark.report.wording.RunText;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.result.Environment;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.spi.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A fold for each run: the command that repeats it, its phases, counts, figures, configuration and environment. */
final class RunsSection {
    /** Past this many figures in all, they are left to summary.csv. */
    private static final int MAX_FIGURES = 12_000;

    private RunsSection() {}

    static List<Block> blocks(Findings findings) {
        boolean allFigures = findings.runs().stream()
                        .mapToInt(run -> run.result().summary().size())
                        .sum()
                <= MAX_FIGURES;
        Map<Block, NamedRun> firstWith = new HashMap<>();
        List<Block> folds = new ArrayList<>();
        for (NamedRun run : findings.runsBySide()) {
            RunResult result = run.result();
            List<Block> blocks = new ArrayList<>();
            RunText.flaw(run)
                    .ifPresent(flaw -> blocks.add(Block.callout(
                            Check.Verdict.FAIL, "This run " + flaw + ". " + Objects.toString(result.failure(), ""))));
            if (!result.spec().command().isEmpty()) {
                blocks.add(new Block.Code(
                        "To repeat it", Text.command(result.spec().command())));
            }
            blocks.add(Table.pairs("Run", identity(result)));
            blocks.addAll(phases(result, findings.figures()));
            if (findings.runs().size() > 1 && !result.checks().isEmpty()) {
                blocks.add(checks(result));
            }
            blocks.addAll(counts(result));
            if (!result.summary().isEmpty()) {
                blocks.add(
                        allFigures
                                ? new Block.Fold(run.id() + "-figures", "Every figure", null, figures(result))
                                : Block.note("Every figure of this run is in summary.csv."));
            }
            blocks.add(new Block.Fold(
                    run.id() + "-configuration",
                    "Configuration",
                    null,
                    once(configuration(result.spec()), run, firstWith)));
            blocks.add(new Block.Fold(
                    run.id() + "-environment",
                    "Environment",
                    null,
                    once(environment(result.environment()), run, firstWith)));
            folds.add(new Block.Fold(run.id(), run.name(), Cell.standing(run), blocks));
        }
        return folds;
    }

    private static Map<String, String> identity(RunResult result) {
        Map<String, String> facts = new LinkedHashMap<>();
        Placement place = result.spec().placement();
        facts.put("Variant", place.variant());
        facts.put("Workload", place.workload());
        facts.putAll(place.swept());
        result.spec().labels().forEach((key, value) -> facts.put("Label " + key, value));
        facts.put("Started", result.startedAt());
        facts.put("Version", result.environment().version());
        facts.values().removeIf(String::isEmpty);
        return facts;
    }

    private static List<Block> phases(RunResult result, MainFigures figures) {
        List<Metric> shown = figures.headlines().stream()
                .filter(metric ->
                        result.phases().stream().anyMatch(phase -> MainFigures.isIn(metric.name(), phase.summary())))
                .toList();
        FigureText cells = Table.figureCells();
        List<List<Cell>> rows = new ArrayList<>();
        for (Phase phase : result.phases()) {
            Cell name = Cell.of(phase.name());
            boolean closedLoop = phase.targetRate() == null && phase.role() == Phase.Role.MEASURED;
            List<Cell> row = new ArrayList<>(List.of(
                    phase.role() == Phase.Role.PREPARATION ? name.with("not counted") : name,
                    Cell.number(phase.startSeconds()),
                    Cell.number(phase.seconds()),
                    closedLoop ? Cell.number("closed loop") : Cell.number(phase.targetRate())));
            shown.forEach(metric -> row.add(Cell.number(cells.cell(metric.name(), phase.summary()))));
            rows.add(row);
        }
        List<String> headings = Stream.concat(
                        Stream.of("Phase", "From (s)", "For (s)", "Target rate"),
                        shown.stream().map(FigureText::heading))
                .toList();
        return Table.of("Phases", headings, rows).with(cells);
    }

    private static Block checks(RunResult result) {
        return Table.of(
                "Checks",
                List.of(),
                result.checks().stream()
                        .map(check -> List.of(Cell.of(check.name()), Cell.verdict(check), Cell.of(check.detail())))
                        .toList());
    }

    private static List<Block> counts(RunResult result) {
        List<Block> blocks = new ArrayList<>();
        Totals totals = result.totals();
        if (OperationsWorkload.of(result.spec().workload()).isPresent()) {
            List<Cell> row = LongStream.of(
                            totals.sent(), totals.acknowledged(), totals.failed(), totals.unfinished(), totals.unsent())
                    .mapToObj(Cell::count)
                    .toList();
            blocks.add(Table.of(
                    "Operations, warm-up included",
                    List.of("Begun", "Completed", "Failed", "Unfinished", "Due, never begun"),
                    List.of(row)));
        } else if (totals.sent() > 0 || totals.received() > 0) {
            Map<String, Cell> row = new LinkedHashMap<>();
            row.put("Sent", Cell.count(totals.sent()));
            row.put("Acknowledged", Cell.count(totals.acknowledged()));
            row.put("Failed", Cell.count(totals.failed()));
            row.put("Aborted", Cell.count(totals.aborted()));
            row.put("Unfinished", Cell.count(totals.unfinished()));
            row.put("Received", Cell.count(totals.received()));
            row.put("Lost", Cell.count(totals.lost()));
            row.put("Unread", Cell.count(totals.unread()));
            row.put("Duplicated", totals.stamped() ? Cell.count(totals.duplicated()) : Cell.number("not checked"));
            row.put(
                    "Out of order",
                    totals.orderChecked() ? Cell.count(totals.outOfOrder()) : Cell.number("not checked"));
            blocks.add(Table.of(
                    "Totals, warm-up included", List.copyOf(row.keySet()), List.of(List.copyOf(row.values()))));
        }
        List<List<Cell>> errors = new ArrayList<>();
        result.errors()
                .forEach((activity, causes) -> causes.forEach(
                        (cause, count) -> errors.add(List.of(Cell.of(activity), Cell.of(cause), Cell.count(count)))));
        if (!errors.isEmpty()) {
            blocks.add(Table.of("Errors", List.of("Activity", "Cause", "Count"), errors));
        }
        return blocks;
    }

    private static List<Block> figures(RunResult result) {
        FigureText cells = Table.figureCells();
        List<List<Cell>> rows = result.summary().keySet().stream()
                .sorted()
                .map(name -> List.of(
                        Cell.of(name),
                        Cell.number(cells.cell(name, result.summary())),
                        Cell.of(result.units().getOrDefault(name, ""))))
                .toList();
        return Table.of(null, List.of(), rows).with(cells);
    }

    private static Map<String, Block> configuration(SavedSpec spec) {
        Map<String, Block> parts = new LinkedHashMap<>();
        parts.put("Workload", new Block.Code("Workload", yaml(spec.workload())));
        parts.put("Driver", new Block.Code("Driver", yaml(spec.driver())));
        return parts;
    }

    /** Blocks of properties are shown line by line, as they were written. */
    private static String yaml(Settings settings) {
        StringBuilder text = new StringBuilder();
        settings.asMap()
                .forEach((key, value) -> text.append(
                        value instanceof String lines && lines.contains("\n")
                                ? key + ": |\n" + lines.indent(2)
                                : new Settings(Map.of(key, value)).toYaml().replaceFirst("^---\\s", "")));
        return text.toString();
    }

    private static Map<String, Block> environment(Environment environment) {
        Map<String, Block> parts = new LinkedHashMap<>();
        environment.hosts().forEach((name, facts) -> parts.put("Host " + name, Table.pairs("Host " + name, facts)));
        environment.facts().forEach((name, facts) -> parts.put(name, Table.pairs(name, facts)));
        return parts;
    }

    /** What an earlier run has shown already becomes a link to it. */
    private static List<Block> once(Map<String, Block> parts, NamedRun run, Map<Block, NamedRun> firstWith) {
        List<Block> blocks = new ArrayList<>();
        List<List<Cell>> links = new ArrayList<>();
        parts.forEach((name, block) -> {
            NamedRun first = firstWith.putIfAbsent(block, run);
            if (first == null) {
                blocks.add(block);
            } else {
                links.add(
                        List.of(Cell.of(name), Cell.of("as in " + first.name()).linkedTo(first.id())));
            }
        });
        if (!links.isEmpty()) {
            blocks.add(Table.of(null, List.of(), links));
        }
        return blocks.isEmpty() ? List.of(Block.note("Not recorded.")) : blocks;
    }
}
