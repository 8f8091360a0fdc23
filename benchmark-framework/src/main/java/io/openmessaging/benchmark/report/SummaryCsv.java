package io.openmessaging.benchmark.report;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code summary.csv}: a row for each run, and a column for every label, swept key, figure and check of any run. */
final class SummaryCsv {
    private static final Pattern FORMULA = Pattern.compile("(?!-[\\d.]+$)\\s*[=+\\-@].*", Pattern.DOTALL);

    private SummaryCsv() {}

    static String of(List<RunResult> runs, List<Side> sides, List<Comparison> comparisons) {
        IdentityHashMap<RunResult, String> sideNames = new IdentityHashMap<>();
        sides.forEach(side -> side.runs().forEach(run -> sideNames.put(run, side.name())));
        Map<String, Comparison> bySide = new HashMap<>();
        comparisons.forEach(comparison -> bySide.put(comparison.candidate(), comparison));

        List<Column> columns = new ArrayList<>(List.of(
                new Column("run", run -> run.spec().placement().number()),
                new Column("side", sideNames::get),
                new Column("driver", run -> run.spec().placement().variant()),
                new Column(
                        "workload",
                        run -> run.spec()
                                .workload()
                                .text("name")
                                .orElse(run.spec().placement().workload())),
                new Column("repeat", run -> run.spec().placement().repeat()),
                new Column("status", RunResult::status),
                new Column("startedAt", RunResult::startedAt)));
        columns.addAll(spread(runs, "bottleneck.", SummaryCsv::bottlenecks));
        columns.addAll(spread(runs, "label.", run -> run.spec().labels()));
        columns.addAll(spread(runs, "", run -> run.spec().placement().swept()));
        columns.addAll(spread(runs, "", RunResult::summary));
        columns.addAll(spread(
                runs,
                "check.",
                run -> run.checks().stream()
                        .collect(Collectors.toMap(
                                Check::name, Check::verdict, (one, other) -> one.compareTo(other) > 0 ? one : other))));
        columns.addAll(spread(
                runs,
                "comparison.",
                run -> Optional.ofNullable(bySide.get(sideNames.get(run)))
                        .map(SummaryCsv::cells)
                        .orElse(Map.of())));

        StringBuilder csv = new StringBuilder(line(columns, Column::name));
        runs.forEach(run -> csv.append(line(columns, column -> column.value().apply(run))));
        return csv.toString();
    }

    private static Map<String, String> bottlenecks(RunResult run) {
        Map<String, String> byPhase = new HashMap<>();
        run.measuredPhases()
                .forEach(phase -> Optional.ofNullable(phase.bottleneck())
                        .ifPresent(found -> byPhase.put(phase.name(), found.kinds())));
        return byPhase;
    }

    private static Map<String, Object> cells(Comparison comparison) {
        Map<String, Object> cells = new HashMap<>(Map.of(
                "metric", comparison.metric(), "baseline", comparison.baseline(), "verdict", comparison.verdict()));
        cells.put("ratio", Objects.requireNonNullElse(comparison.ratio(), ""));
        cells.put("low", Objects.requireNonNullElse(comparison.low(), ""));
        cells.put("high", Objects.requireNonNullElse(comparison.high(), ""));
        return cells;
    }

    private static List<Column> spread(
            List<RunResult> runs, String prefix, Function<RunResult, Map<String, ?>> values) {
        return runs.stream()
                .flatMap(run -> values.apply(run).keySet().stream())
                .distinct()
                .sorted()
                .map(key -> new Column(prefix + key, run -> values.apply(run).get(key)))
                .toList();
    }

    private static String line(List<Column> columns, Function<Column, @Nullable Object> value) {
        return columns.stream().map(column -> cell(value.apply(column))).collect(Collectors.joining(",", "", "\n"));
    }

    /** A leading apostrophe keeps a spreadsheet from running text as a formula. */
    private static String cell(@Nullable Object value) {
        if (value instanceof Double number) {
            return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
        }
        String text = Text.plain(Objects.toString(value, ""));
        String inert = FORMULA.matcher(text).matches() ? "'" + text : text;
        return inert.matches(".*[\",;].*") ? '"' + inert.replace("\"", "\"\"") + '"' : inert;
    }

    private record Column(String name, Function<RunResult, @Nullable Object> value) {}
}
