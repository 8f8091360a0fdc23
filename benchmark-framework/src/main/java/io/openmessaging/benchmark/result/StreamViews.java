package io.openmessaging.benchmark.result;

import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.metrics.StreamNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Each stream of a result as if it had been a run by itself, so that whatever judges a run can judge a stream. */
final class StreamViews {
    private StreamViews() {}

    static Map<String, RunResult> of(RunResult whole) {
        Workload workload = whole.spec().resolved();
        Set<String> names = workload.streams().keySet();
        if (names.isEmpty()) {
            return Map.of();
        }
        var summaries = StreamNames.split(whole.summary(), names);
        var units = StreamNames.split(whole.units(), names);
        var curves = StreamNames.split(whole.percentiles(), names);
        var series = StreamNames.split(whole.timeline().series(), names);
        var ofPhases = whole.phases().stream()
                .map(phase -> StreamNames.split(phase.summary(), names))
                .toList();
        Map<String, RunResult> views = new LinkedHashMap<>();
        for (String name : names) {
            List<Phase> phases = IntStream.range(0, ofPhases.size())
                    .mapToObj(i -> partOf(
                            whole.phases().get(i),
                            workload.shareOf(name),
                            ofPhases.get(i).getOrDefault(name, Map.of())))
                    .toList();
            views.put(
                    name,
                    whole.narrowedTo(
                                    whole.spec().ofStream(name),
                                    whole.totals().streams().getOrDefault(name, Totals.NONE),
                                    summaries.getOrDefault(name, Map.of()),
                                    units.getOrDefault(name, Map.of()),
                                    curves.getOrDefault(name, Map.of()))
                            .withPhases(phases)
                            .withTimeline(
                                    new Timeline(whole.timeline().stepSeconds(), series.getOrDefault(name, Map.of()))));
        }
        return views;
    }

    private static Phase partOf(Phase whole, double share, Map<String, Double> summary) {
        Double target = whole.targetRate();
        return new Phase(
                whole.name(),
                whole.role(),
                whole.traits(),
                whole.startSeconds(),
                whole.seconds(),
                target == null ? null : target * share,
                summary,
                null);
    }
}
