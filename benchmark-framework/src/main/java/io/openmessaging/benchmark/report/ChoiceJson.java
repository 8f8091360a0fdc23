package io.openmessaging.benchmark.report;

import io.openmessaging.benchmark.analysis.choice.Choice;
import io.openmessaging.benchmark.analysis.choice.PointOutcome;
import io.openmessaging.benchmark.report.wording.ChoiceText;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One choice, as {@code comparison.json} lists it.
 *
 * @param settled no point that could still win is undecided or waiting for a run
 */
record ChoiceJson(String workload, @Nullable Chosen choice, boolean settled, List<Entry> points) {
    /** The figure is the goal's, or else the value of its first key. */
    record Chosen(Map<String, String> values, @Nullable Double figure, String variant) {}

    record Entry(Map<String, String> values, String variant, PointOutcome.Standing standing, String reason, int runs) {}

    static ChoiceJson of(Choice choice) {
        return new ChoiceJson(
                choice.workload(),
                choice.winner().map(ChoiceJson::chosen).orElse(null),
                choice.isSettled(),
                choice.points().stream()
                        .map(point -> new Entry(
                                point.point().values(),
                                point.point().variant(),
                                point.standing(),
                                ChoiceText.reason(choice, point),
                                point.runs().size()))
                        .toList());
    }

    private static Chosen chosen(PointOutcome winner) {
        return new Chosen(
                winner.point().values(),
                winner.figure()
                        .or(() -> winner.point().amounts().stream().findFirst())
                        .orElse(null),
                winner.point().variant());
    }
}
