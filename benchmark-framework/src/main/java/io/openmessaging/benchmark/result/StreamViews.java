package io.openmessaging.benchmark.result;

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
        for (String name : names) {
            List<Phase> phases = IntStream.range(0, ofPhases.size())
                    .mapToObj(i -> partOf(
                            whole.phases().get(i),
                            targetOf(name, whole.phases().get(i), whole),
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
    private static @Nullable Double targetOf(String stream, Phase phase, RunResult whole) {
        Workload workload = whole.spec().resolved();
        Double target = phase.targetRate();
        if (target == null) {
            return null;
        }
        if (!phase.is(Phase.Trait.SCHEDULED) || phase.seconds() == 0) {
            return target * workload.shareOf(stream);
        }
        double start = whole.measuredPhases().get(0).startSeconds();
        return Objects.requireNonNull(workload.streams().get(stream))
                .messaging()
                .rateSchedule()
                .meanRate(
                        Math.round((phase.startSeconds() - start) * 1e9),
                        Math.round((phase.endSeconds() - start) * 1e9));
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
