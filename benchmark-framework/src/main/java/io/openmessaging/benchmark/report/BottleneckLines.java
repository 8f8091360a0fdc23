package io.openmessaging.benchmark.report;

import io.openmessaging.benchmark.result.Bottleneck;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What limited the measured phases, for the terminal. Of many runs, one stands for all with the same limit. */
final class BottleneckLines {
    private static final int MAX_RUNS_IN_FULL = 4;

    private BottleneckLines() {}

    static List<String> of(List<RunResult> runs, List<String> names) {
        Map<List<Object>, List<String>> alike = new LinkedHashMap<>();
        for (int i = 0; i < runs.size(); i++) {
            List<Phase> measured = runs.get(i).measuredPhases();
            for (Phase phase : measured) {
                Bottleneck found = phase.bottleneck();
                if (found != null) {
                    String where = Stream.of(
                                    runs.size() > 1 ? names.get(i) : "", measured.size() > 1 ? phase.name() : "")
                            .filter(part -> !part.isEmpty())
                            .collect(Collectors.joining(", "));
                    alike.computeIfAbsent(
                                    List.of(phase.name(), runs.size() > MAX_RUNS_IN_FULL ? found.limits() : i),
                                    unused -> new ArrayList<>())
                            .add("  " + (where.isEmpty() ? "" : where + ": ") + found.detail());
                }
            }
        }
        List<String> lines = new ArrayList<>(alike.isEmpty() ? List.of() : List.of("", "Bottleneck:"));
        alike.values()
                .forEach(same -> lines.add(same.get(0)
                        + (same.size() > 1 ? " [and " + (same.size() - 1) + " more with this verdict]" : "")));
        return lines;
    }
}
