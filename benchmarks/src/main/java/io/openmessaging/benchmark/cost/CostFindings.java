package io.openmessaging.benchmark.cost;

import io.openmessaging.benchmark.analysis.Estimate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The measurements so far, and what they say of the targets, as Markdown. */
final class CostFindings {
    private static final Map<Integer, Double> STANDARD_OVER_BARE = Map.of(100, 1.25, 1024, 1.10, 8192, 1.10);
    private static final Map<Integer, Double> FRANZ_GO_OVER_WIRE = Map.of(100, 6.0, 1024, 2.2, 8192, 1.5);
    private static final Map<Integer, Double> CHEAPEST_OVER_WIRE = Map.of(100, 2.5, 1024, 1.8, 8192, 1.6);
    private static final double AGREEMENT = 0.05;
    private static final double PACING = 0.01;
    private static final int LEAST_ROUNDS = 5;

    /** In the order of the rounds, so that equal places are a pair. */
    private final Map<CostLoad, Map<Tool, List<Measurement>>> measured = new LinkedHashMap<>();

    void add(CostLoad load, Tool tool, Measurement measurement) {
        measured.computeIfAbsent(load, unused -> new EnumMap<>(Tool.class))
                .computeIfAbsent(tool, unused -> new ArrayList<>())
                .add(measurement);
    }

    /** A figure, and whether it is where it should be. */
    record Verdict(String subject, String found, String wanted, Outcome outcome) {
        boolean met() {
            return outcome == Outcome.MET;
        }
    }

    enum Outcome {
        MET,
        /** Too few rounds, or the target lies within the interval. */
        UNCLEAR,
        MISSED;

        static Outcome of(Estimate ratio, DoublePredicate meets) {
            Double low = ratio.low();
            Double high = ratio.high();
            if (ratio.runs() < LEAST_ROUNDS || low == null || high == null || meets.test(low) != meets.test(high)) {
                return UNCLEAR;
            }
            return meets.test(low) ? MET : MISSED;
        }
    }

    List<Verdict> verdicts() {
        List<Verdict> verdicts = new ArrayList<>();
        for (CostLoad load : measured.keySet()) {
            if (load.kind() == CostLoad.Kind.FIXED) {
                atMost(load, Tool.WIRE, 0.5).ifPresent(verdicts::add);
                load.tools()
                        .forEach(tool -> holds(load, tool, CostLoad.FIXED_RATE).ifPresent(verdicts::add));
                continue;
            }
            atMost(load, Tool.STANDARD, bySize(STANDARD_OVER_BARE, load)).ifPresent(verdicts::add);
            (load.kind() == CostLoad.Kind.PRODUCE
                            ? atLeast(load, Tool.FRANZ_GO, bySize(FRANZ_GO_OVER_WIRE, load))
                            : cheapestPeer(load).flatMap(peer -> atLeast(load, peer, bySize(CHEAPEST_OVER_WIRE, load))))
                    .ifPresent(verdicts::add);
            atMost(load, Tool.NOTHING, 1 / 3.0).ifPresent(verdicts::add);
            holds(load, Tool.NOTHING, CostLoad.NOTHING_RATE).ifPresent(verdicts::add);
        }
        within(
                        "`generator.cpuNsPerMessage` over the system's count",
                        measured.values().stream()
                                .flatMap(byTool -> byTool.values().stream())
                                .flatMap(List::stream)
                                .flatMapToDouble(run -> run.reportedOverActual().stream())
                                .summaryStatistics(),
                        AGREEMENT)
                .ifPresent(verdicts::add);
        return verdicts;
    }

    private Optional<Verdict> atMost(CostLoad load, Tool ours, double limit) {
        return ratio(load, ours, Tool.BARE)
                .map(ratio -> new Verdict(
                        load + ": " + ours + " over bare",
                        show(ratio, "%.2f"),
                        text("at most %.2f", limit),
                        Outcome.of(ratio, value -> value <= limit)));
    }

    private Optional<Verdict> atLeast(CostLoad load, Tool peer, double limit) {
        return ratio(load, peer, Tool.WIRE)
                .map(ratio -> new Verdict(
                        load + ": " + peer + " over wire",
                        show(ratio, "%.2f"),
                        text("at least %.1f", limit),
                        Outcome.of(ratio, value -> value >= limit)));
    }

    private Optional<Verdict> holds(CostLoad load, Tool tool, int rate) {
        return within(
                load + ": " + tool + "'s rate over " + text("%,d", rate),
                DoubleStream.of(values(load, tool, run -> run.perSecond() / rate))
                        .summaryStatistics(),
                PACING);
    }

    /** Every run must be that close to 1. */
    private static Optional<Verdict> within(String subject, DoubleSummaryStatistics runs, double slack) {
        return runs.getCount() == 0
                ? Optional.empty()
                : Optional.of(new Verdict(
                        subject,
                        text("%.3f to %.3f", runs.getMin(), runs.getMax()),
                        text("within %.0f%% of 1", 100 * slack),
                        runs.getMin() >= 1 - slack && runs.getMax() <= 1 + slack ? Outcome.MET : Outcome.MISSED));
    }

    private Optional<Tool> cheapestPeer(CostLoad load) {
        return load.tools().stream()
                .filter(tool -> !tool.isBrokerlab() && !runs(load, tool).isEmpty())
                .min(Comparator.comparingDouble(tool -> mean(load, tool, Measurement::cpuNanos)));
    }

    private Optional<Estimate> ratio(CostLoad load, Tool over, Tool under) {
        double[] above = values(load, over, Measurement::cpuNanos);
        double[] below = values(load, under, Measurement::cpuNanos);
        return Estimate.of(IntStream.range(0, Math.min(above.length, below.length))
                .mapToDouble(round -> above[round] / below[round])
                .toArray());
    }

    String markdown() {
        StringBuilder page = new StringBuilder("""
                | Load | Tool | CPU ns/msg | Compiler ns/msg | k msg/s | Peak RSS, MiB |
                |---|---|--:|--:|--:|--:|
                """);
        measured.forEach((load, byTool) -> byTool.keySet()
                .forEach(tool -> page.append(text(
                        "| %s | %s | %s | %,.0f | %,.0f | %,.0f |%n",
                        load,
                        tool,
                        show(
                                Estimate.of(values(load, tool, Measurement::cpuNanos))
                                        .orElseThrow(),
                                "%,.0f"),
                        mean(load, tool, Measurement::compilerNanos),
                        mean(load, tool, Measurement::perSecond) / 1000,
                        mean(load, tool, run -> (double) run.peakMebibytes())))));
        page.append("\n| Figure | Found | Target | Verdict |\n|---|--:|---|---|\n");
        verdicts()
                .forEach(verdict -> page.append(text(
                        "| %s | %s | %s | %s |%n",
                        verdict.subject(),
                        verdict.found(),
                        verdict.wanted(),
                        verdict.outcome().name().toLowerCase(Locale.ROOT))));
        return verdicts().isEmpty()
                ? page + "\nNo target concerns these tools, so nothing was judged.\n"
                : page.toString();
    }

    private double mean(CostLoad load, Tool tool, ToDoubleFunction<Measurement> figure) {
        return Estimate.of(values(load, tool, figure)).orElseThrow().mean();
    }

    private double[] values(CostLoad load, Tool tool, ToDoubleFunction<Measurement> figure) {
        return runs(load, tool).stream().mapToDouble(figure).toArray();
    }

    private List<Measurement> runs(CostLoad load, Tool tool) {
        return measured.getOrDefault(load, Map.of()).getOrDefault(tool, List.of());
    }

    private static double bySize(Map<Integer, Double> targets, CostLoad load) {
        return Objects.requireNonNull(targets.get(load.messageSize()));
    }

    private static String show(Estimate estimate, String number) {
        return String.format(
                Locale.ROOT,
                estimate.low() == null ? number : number + " (" + number + " to " + number + ")",
                estimate.mean(),
                estimate.low(),
                estimate.high());
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not on the class path.
    private static String text(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }
}
