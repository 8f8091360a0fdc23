package io.openmessaging.benchmark.result;

import io.openmessaging.benchmark.config.RateSchedule;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.metrics.StreamNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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
        double measuredFrom = whole.measuredPhases().stream()
                .mapToDouble(Phase::startSeconds)
                .min()
                .orElse(0);
        for (String name : names) {
            RateSchedule own = Objects.requireNonNull(workload.streams().get(name))
                    .messaging()
                    .rateSchedule();
            List<Phase> phases = IntStream.range(0, ofPhases.size())
                    .mapToObj(i -> partOf(
                            whole.phases().get(i),
                            targetOf(whole.phases().get(i), workload.shareOf(name), own, measuredFrom),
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

    /** A schedule may give a stream a rate of its own. */
    private static @Nullable Double targetOf(Phase phase, double share, RateSchedule own, double measuredFrom) {
        Double target = phase.targetRate();
        if (target == null) {
            return null;
        }
        return phase.is(Phase.Trait.SCHEDULED) && phase.seconds() > 0
                ? own.meanRate(
                        Math.round((phase.startSeconds() - measuredFrom) * 1e9),
                        Math.round((phase.endSeconds() - measuredFrom) * 1e9))
                : target * share;
    }

    private static Phase partOf(Phase whole, @Nullable Double target, Map<String, Double> summary) {
        return new Phase(
                whole.name(),
                whole.role(),
                whole.traits(),
                whole.startSeconds(),
                whole.seconds(),
                target,
                summary,
                null);
    }
}
