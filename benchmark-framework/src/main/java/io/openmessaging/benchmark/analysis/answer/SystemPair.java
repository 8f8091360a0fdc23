package io.openmessaging.benchmark.analysis.answer;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** How two systems compared over several workloads or swept points. The figure is absent if they were judged by several. */
public record SystemPair(String candidate, String baseline, Optional<Metric> metric, List<Comparison> comparisons)
        implements Conclusion {

    /** One for each pair of systems that met. */
    static List<SystemPair> of(Findings findings, List<Comparison> comparisons) {
        Map<String, String> systems = findings.systems();
        Map<List<String>, List<Comparison>> byPair = comparisons.stream()
                .collect(Collectors.groupingBy(
                        each -> List.of(
                                systems.getOrDefault(each.candidate(), ""), systems.getOrDefault(each.baseline(), "")),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<SystemPair> tallies = new ArrayList<>();
        byPair.forEach((pair, alike) -> {
            List<String> figures =
                    alike.stream().map(Comparison::metric).distinct().toList();
            if (!pair.get(0).equals(pair.get(1))) {
                Optional<Metric> metric = Optional.of(findings.metric(figures.get(0)));
                tallies.add(new SystemPair(pair.get(0), pair.get(1), metric.filter(one -> figures.size() == 1), alike));
            }
        });
        return tallies;
    }
}
