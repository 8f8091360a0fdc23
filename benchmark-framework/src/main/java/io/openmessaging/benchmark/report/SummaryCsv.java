package io.openmessaging.benchmark.report;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code summary.csv}: a row for each run, and a column for every label, swept key, figure and check of any run. */
final class SummaryCsv {
    private static final Pattern FORMULA = Pattern.compile("(?!-[\\d.]+$)\\s*[=+\\-@].*", Pattern.DOTALL);

    private SummaryCsv() {}

    static String of(Findings findings) {
        List<NamedRun> runs = findings.runs();
        Map<String, Map<String, Object>> bySide = new HashMap<>();
        findings.comparisons().forEach(comparison -> bySide.put(comparison.candidate(), cells(comparison)));

        List<Column> columns = new ArrayList<>(List.of(
                new Column("run", run -> run.placement().number()),
                new Column("side", run -> run.side().name()),
                new Column("driver", run -> run.placement().variant()),
                new Column(
                        "workload",
                        run -> run.result()
                                .spec()
                                .workload()
                                .text("name")
                                .orElse(run.placement().workload())),
                new Column("repeat", run -> run.placement().repeat()),
                new Column("status", run -> run.result().status()),
                new Column("startedAt", run -> run.result().startedAt())));
        columns.addAll(spread(runs, "bottleneck.", SummaryCsv::bottlenecks));
        columns.addAll(spread(runs, "label.", run -> run.result().spec().labels()));
        columns.addAll(spread(runs, "", run -> run.placement().swept()));
        columns.addAll(spread(runs, "", run -> run.summary()));
        columns.addAll(spread(runs, "check.", SummaryCsv::verdicts));
        columns.addAll(spread(
                runs, "comparison.", run -> bySide.getOrDefault(run.side().name(), Map.of())));

        StringBuilder csv = new StringBuilder(line(columns, Column::name));
        runs.forEach(run -> csv.append(line(columns, column -> column.value().apply(run))));
        return csv.toString();
    }

    private static Map<String, Check.Verdict> verdicts(NamedRun run) {
        BinaryOperator<Check.Verdict> worse = BinaryOperator.maxBy(Comparator.naturalOrder());
        return run.result().checks().stream().collect(Collectors.toMap(Check::name, Check::verdict, worse));
    }

    private static Map<String, String> bottlenecks(NamedRun run) {
        Map<String, String> byPhase = new HashMap<>();
        run.bottlenecks().forEach((phase, found) -> byPhase.put(phase.name(), found.kinds()));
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

    private static List<Column> spread(List<NamedRun> runs, String prefix, Function<NamedRun, Map<String, ?>> values) {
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
            return Numbers.exact(number);
        }
        String text = Text.plain(Objects.toString(value, ""));
        String inert = FORMULA.matcher(text).matches() ? "'" + text : text;
        return inert.matches(".*[\",;].*") ? '"' + inert.replace("\"", "\"\"") + '"' : inert;
    }

    private record Column(String name, Function<NamedRun, @Nullable Object> value) {}
}
