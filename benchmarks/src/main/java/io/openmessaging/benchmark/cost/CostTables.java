package io.openmessaging.benchmark.cost;

import io.openmessaging.benchmark.cost.CaseResult.Turn;
import io.openmessaging.benchmark.cost.CostCase.Direction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The cases' results as Markdown: the targets, the costs, and what shows that the tools had the same work. */
record CostTables(Map<CostCase, CaseResult> results) {
    private static final List<Tool> TOOLS = List.of(Tool.values());
    private static final String NOTHING = "-";

    boolean allMet() {
        return cases().allMatch(
                        load -> Stream.concat(Stream.of(CostTarget.ofWire(load)), CostTarget.ofStandard(load).stream())
                                .allMatch(target -> target.verdict(of(load)) == CostTarget.Verdict.MET));
    }

    String markdown() {
        List<String> notes = new ArrayList<>();
        cases().forEach(load ->
                of(load).failures().forEach(cause -> notes.add("FAILED " + load.name() + ", " + cause)));
        notes.add(cases().flatMap(load -> of(load).versions().values().stream())
                .distinct()
                .collect(Collectors.joining(", ")));
        return String.join("\n\n", targets(), costs(), evidence(), String.join("\n", notes)) + "\n";
    }

    private String targets() {
        return table(
                List.of("Client CPU per message (target)", "100 B", "1 KB", "8 KB"),
                Stream.of(
                        targetRow(
                                "Wire produce, times cheaper than the best peer",
                                Direction.PRODUCE,
                                CostTarget::ofWire),
                        targetRow("Wire consume, the same", Direction.CONSUME, CostTarget::ofWire),
                        targetRow(
                                "Standard produce over bare kafka-clients",
                                Direction.PRODUCE,
                                load -> CostTarget.ofStandard(load).orElseThrow())));
    }

    private List<String> targetRow(String label, Direction direction, Function<CostCase, CostTarget> target) {
        return row(
                label,
                CostCase.ALL.stream()
                        .filter(load -> CostTarget.isMain(load) && load.direction() == direction)
                        .map(load -> results.containsKey(load) ? judged(target.apply(load), true) : NOTHING));
    }

    private String judged(CostTarget target, boolean withBound) {
        CaseResult result = of(target.load());
        return target.ratio(result)
                        .map(ratio -> format("%.2f±%.0f%% ", ratio.value(), Math.ceil(100 * ratio.margin())))
                        .orElse("")
                + target.verdict(result)
                + (withBound ? " (" + target.bound() + ")" : "");
    }

    private String costs() {
        return table(
                row("CPU, ns/msg", Stream.concat(TOOLS.stream().map(Tool::toString), Stream.of("Best peer over wire"))),
                cases().map(load -> row(
                        load.name(),
                        Stream.concat(
                                cells(load, tool -> format("%,.0f", of(load).nanosPerMessage(tool))),
                                Stream.of(judged(CostTarget.ofWire(load), false))))));
    }

    private String evidence() {
        return table(
                row(
                        "Messages a batch (KiB stored); k msg/s; compiler's CPU, left out",
                        Stream.concat(TOOLS.stream().map(Tool::toString), Stream.of("Rounds", "Widest interval"))),
                cases().map(load -> row(
                        load.name(),
                        Stream.concat(
                                cells(load, tool -> evidence(of(load), tool)),
                                Stream.of(
                                        String.valueOf(TOOLS.stream()
                                                .mapToInt(tool ->
                                                        of(load).of(tool).size())
                                                .max()
                                                .orElse(0)),
                                        format("±%.1f%%", 100 * of(load).widestMargin()))))));
    }

    private static String evidence(CaseResult result, Tool tool) {
        StoredBatches stored = result.batches().getOrDefault(tool, StoredBatches.NONE);
        return format(
                "%.0f (%.0f); %.0f; %.0f%%",
                stored.messagesEach(),
                stored.bytes() / 1024.0 / stored.batches(),
                1e6 * result.sum(tool, Turn::messages) / result.sum(tool, Turn::wallNanos),
                100.0 * result.sum(tool, Turn::compilerNanos) / result.sum(tool, Turn::workNanos));
    }

    private Stream<String> cells(CostCase load, Function<Tool, String> cell) {
        return TOOLS.stream().map(tool -> of(load).of(tool).isEmpty() ? NOTHING : cell.apply(tool));
    }

    private Stream<CostCase> cases() {
        return CostCase.ALL.stream().filter(results::containsKey);
    }

    private CaseResult of(CostCase load) {
        return Optional.ofNullable(results.get(load)).orElseThrow();
    }

    private static List<String> row(String label, Stream<String> cells) {
        return Stream.concat(Stream.of(label), cells).toList();
    }

    private static String table(List<String> heads, Stream<List<String>> rows) {
        String[] rules = new String[heads.size()];
        Arrays.setAll(rules, column -> column == 0 ? "---" : "--:");
        return Stream.concat(Stream.of(heads, List.of(rules)), rows)
                .map(cells -> "|" + String.join("|", cells) + "|")
                .collect(Collectors.joining("\n"));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
