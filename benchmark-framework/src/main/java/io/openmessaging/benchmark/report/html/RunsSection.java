package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.config.OperationsWorkload;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.result.Environment;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.result.Totals;
import io.openmessaging.benchmark.spi.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A fold for each run: the command that repeats it, its phases, counts, figures, configuration and environment. */
final class RunsSection implements Section {
    /** Past this many figures in all, they are left to summary.csv. */
    private static final int MAX_FIGURES = 12_000;

    private static final Pattern SAFE_IN_SHELL = Pattern.compile("[\\w@%+=:,./-]+");

    @Override
    public String title() {
        return "Runs";
    }

    @Override
    public List<Block> blocks(Findings findings) {
        boolean allFigures = findings.runs().stream()
                        .mapToInt(run -> run.result().summary().size())
                        .sum()
                <= MAX_FIGURES;
        Map<Block, Run> firstWith = new HashMap<>();
        List<Block> folds = new ArrayList<>();
        for (Run run : findings.runs()) {
            RunResult result = run.result();
            List<Block> blocks = new ArrayList<>();
            run.flaw()
                    .ifPresent(flaw -> blocks.add(Block.callout(
                            Tone.BAD, "This run " + flaw + ". " + Objects.toString(result.failure(), ""))));
            if (!result.spec().command().isEmpty()) {
                blocks.add(new Block.Code("To repeat it", command(result.spec().command())));
            }
            blocks.add(Table.pairs("Run", identity(result)));
            blocks.addAll(phases(result, findings.measures()));
            if (findings.runs().size() > 1 && !result.checks().isEmpty()) {
                blocks.add(checks(result));
            }
            blocks.addAll(counts(result));
            if (!result.summary().isEmpty()) {
                blocks.add(
                        allFigures
                                ? new Block.Fold(
                                        run.id() + "-figures",
                                        "Every figure",
                                        null,
                                        figures(result, findings.measures()))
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
            folds.add(new Block.Fold(run.id(), run.name(), run.outcome(), blocks));
        }
        return folds;
    }

    /** Quoted for a POSIX shell, so that pasting it runs nothing else. */
    static String command(List<String> arguments) {
        return arguments.stream()
                .map(argument -> SAFE_IN_SHELL.matcher(argument).matches()
                        ? argument
                        : "'" + argument.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(
                        " ", arguments.get(0).endsWith("bin/benchmark") ? "" : "bin/benchmark ", ""));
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

    private static List<Block> phases(RunResult result, Measures measures) {
        List<Measure> shown = measures.main().stream()
                .filter(measure -> result.phases().stream().anyMatch(phase -> measure.isIn(phase.summary())))
                .toList();
        List<List<Cell>> rows = new ArrayList<>();
        for (Phase phase : result.phases()) {
            Cell name = Cell.of(phase.name());
            boolean closedLoop = phase.targetRate() == null && phase.role() == Phase.Role.MEASURED;
            List<Cell> row = new ArrayList<>(List.of(
                    phase.role() == Phase.Role.PREPARATION ? name.with("not counted") : name,
                    Cell.number(phase.startSeconds()),
                    Cell.number(phase.seconds()),
                    closedLoop ? Cell.number("closed loop") : Cell.number(phase.targetRate())));
            shown.forEach(measure -> row.add(measure.cell(phase.summary())));
            rows.add(row);
        }
        List<String> headings = Stream.concat(
                        Stream.of("Phase", "From (s)", "For (s)", "Target rate"),
                        shown.stream().map(Measure::heading))
                .toList();
        return rows.isEmpty()
                ? List.of()
                : Stream.concat(Stream.of(Table.of("Phases", headings, rows)), Measure.footnote(rows))
                        .toList();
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
            List<Cell> row = new ArrayList<>();
            LongStream.of(
                            totals.sent(),
                            totals.acknowledged(),
                            totals.failed(),
                            totals.aborted(),
                            totals.unfinished(),
                            totals.received(),
                            totals.lost(),
                            totals.unread())
                    .forEach(count -> row.add(Cell.count(count)));
            row.add(totals.stamped() ? Cell.count(totals.duplicated()) : Cell.number("not checked"));
            row.add(totals.orderChecked() ? Cell.count(totals.outOfOrder()) : Cell.number("not checked"));
            blocks.add(Table.of(
                    "Totals, warm-up included",
                    List.of(
                            "Sent",
                            "Acknowledged",
                            "Failed",
                            "Aborted",
                            "Unfinished",
                            "Received",
                            "Lost",
                            "Unread",
                            "Duplicated",
                            "Out of order"),
                    List.of(row)));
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

    private static List<Block> figures(RunResult result, Measures measures) {
        List<List<Cell>> rows = result.summary().keySet().stream()
                .sorted()
                .map(measures::named)
                .map(measure ->
                        List.of(Cell.of(measure.name()), measure.cell(result.summary()), Cell.of(measure.unit())))
                .toList();
        return Stream.concat(Stream.of(Table.of(null, List.of(), rows)), Measure.footnote(rows))
                .toList();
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
    private static List<Block> once(Map<String, Block> parts, Run run, Map<Block, Run> firstWith) {
        List<Block> blocks = new ArrayList<>();
        List<List<Cell>> links = new ArrayList<>();
        parts.forEach((name, block) -> {
            Run first = firstWith.putIfAbsent(block, run);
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
