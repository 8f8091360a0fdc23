package io.openmessaging.benchmark.analysis.detail;

import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.RunResult;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The part of a run that one worker, stream or group had.
 *
 * @param summary under the names that the figures have in a run's summary
 */
public record Share(String name, Map<String, Double> summary) {
    /** Monitors carry no load, and a lone worker's figures are the run's. */
    public static List<Share> ofWorkers(RunResult run) {
        List<Share> loaded = run.workers().entrySet().stream()
                .filter(worker ->
                        worker.getValue().produces() || worker.getValue().consumes())
                .map(worker -> new Share(worker.getKey(), worker.getValue().summary()))
                .filter(share -> !share.summary.isEmpty())
                .toList();
        return loaded.size() < 2 ? List.of() : loaded;
    }

    /** Each stream followed by its groups, such as {@code orders/billing}; without streams, the run's groups. */
    public static List<Share> ofTraffic(RunResult run) {
        Map<String, Map<String, Double>> bySource = new TreeMap<>();
        run.summary()
                .forEach((figure, value) -> bySource.computeIfAbsent(
                                Declarations.source(figure), source -> new TreeMap<>())
                        .put(Declarations.withoutSource(figure), value));
        Set<String> streams = run.spec().resolved().streams().keySet();
        return bySource.entrySet().stream()
                .filter(source -> !source.getKey().isEmpty())
                .filter(source ->
                        streams.contains(source.getKey()) || source.getValue().containsKey(Names.CONSUME_RATE))
                .map(source -> new Share(source.getKey(), source.getValue()))
                .sorted(Comparator.comparingInt(
                        share -> List.copyOf(streams).indexOf(share.name.split("/")[0])))
                .toList();
    }

    /** The highest of these figures that it has; infinite if one has only a lower bound. */
    public double worst(List<String> figures) {
        return figures.stream()
                .mapToDouble(figure -> summary.containsKey(Figures.atLeast(figure))
                        ? Double.POSITIVE_INFINITY
                        : summary.getOrDefault(figure, 0.0))
                .max()
                .orElse(0);
    }
}
