package io.openmessaging.benchmark.report.gate;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.RegressionGate;
import io.openmessaging.benchmark.analysis.RegressionGate.Answer;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.choice.ChoicePair;
import io.openmessaging.benchmark.analysis.trend.Trends;
import io.openmessaging.benchmark.report.wording.ComparisonText;
import io.openmessaging.benchmark.report.wording.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the gate found, for each of its formats.
 *
 * @param subject what was judged, such as "the candidate"
 * @param comparisons those behind the cases; none for a trend
 */
public record GateSummary(String subject, List<GateCase> cases, List<Comparison> comparisons) {
    public static GateSummary of(RegressionGate gate, List<ChoicePair> choices, List<String> damaged) {
        return new GateSummary(
                "the candidate",
                cases(
                        Stream.concat(
                                gate.rulings().stream().map(GateCase::of),
                                choices.stream()
                                        .filter(pair ->
                                                !pair.base().goal().keys().isEmpty()
                                                        || pair.answer() != Answer.NO_WORSE)
                                        .map(GateCase::of)),
                        gate.candidates(),
                        damaged),
                gate.comparisons());
    }

    public static GateSummary of(Trends trends, List<String> damaged) {
        return new GateSummary(
                "the latest of " + Text.count(trends.nights(), "result"),
                cases(
                        Stream.concat(
                                trends.trends().stream().map(GateCase::of),
                                trends.gaps().stream()
                                        .map(gap -> new GateCase(
                                                gap.configuration(),
                                                "all its runs",
                                                Answer.CANNOT_TELL,
                                                gap.reason()))),
                        trends.latest(),
                        damaged),
                List.of());
    }

    private static List<GateCase> cases(Stream<GateCase> ofFigures, List<Side> held, List<String> damaged) {
        Stream<GateCase> lost = damaged.stream()
                .map(file -> new GateCase(
                        file, "its results sound", Answer.CANNOT_TELL, "a damaged one may have been worse"));
        return Stream.of(ofFigures, GateCase.ofObjectives(held).stream(), lost)
                .flatMap(Function.identity())
                .toList();
    }

    public Answer answer() {
        return Collections.max(cases.stream().map(GateCase::answer).toList());
    }

    /** One sentence, with the cases that decide it. */
    public String verdict() {
        Answer answer = answer();
        String deciding = Text.list(cases.stream()
                .filter(each -> each.answer() == answer)
                .map(GateCase::name)
                .distinct()
                .toList());
        return switch (answer) {
            // A trend that finds no change has not shown that there is none.
            case NO_WORSE ->
                comparisons.isEmpty()
                        ? "Passed: no change for the worse was found in " + subject + ", beyond noise and tolerance."
                        : "Passed: " + subject + " keeps " + deciding + ".";
            case CANNOT_TELL -> "Cannot tell whether " + subject + " keeps " + deciding + ".";
            case INVALID -> "Failed: a comparison is invalid.";
            case WORSE -> "Failed: " + subject + " does not keep " + deciding + ".";
        };
    }

    /** Ends in the verdict. */
    public String plain() {
        List<String> lines = new ArrayList<>();
        if (!comparisons.isEmpty()) {
            lines.add(ComparisonText.plain(comparisons, true) + "\n");
        }
        // A lone comparison that speaks for itself is not said twice.
        if (cases.size() > 1
                || comparisons.isEmpty()
                || (answer() != Answer.NO_WORSE && comparisons.get(0).valid())) {
            cases.forEach(each -> lines.add(Text.plain(String.format(
                    Locale.ROOT,
                    "%-12s %s: %s: %s",
                    each.outcome(),
                    each.configuration(),
                    each.name(),
                    each.detail()))));
            lines.add("");
        }
        lines.add(Text.plain(verdict()));
        return String.join("\n", lines);
    }

    /** Starts with the verdict. */
    public String markdown() {
        List<String> lines = new ArrayList<>(List.of(
                "### Brokerlab",
                "",
                "**" + ComparisonText.escaped(verdict()) + "**",
                "",
                "| Outcome | Configuration | Held to | Found |",
                "|---|---|---|---|"));
        cases.forEach(each -> lines.add(Stream.of(each.outcome(), each.configuration(), each.name(), each.detail())
                .map(ComparisonText::escaped)
                .collect(Collectors.joining(" | ", "| ", " |"))));
        if (!comparisons.isEmpty()) {
            lines.addAll(List.of("", ComparisonText.markdown(comparisons)));
        }
        return String.join("\n", lines) + "\n";
    }
}
