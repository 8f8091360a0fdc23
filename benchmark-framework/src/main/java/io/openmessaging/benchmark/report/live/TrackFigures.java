package io.openmessaging.benchmark.report.live;

import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Which of a run's figures each track shows. That never changes, or a stalled figure would give way to a healthy one. */
final class TrackFigures {
    private final boolean operations;
    private String latency;
    private String endToEnd = "";

    TrackFigures(Workload workload) {
        operations = workload.operations().isPresent();
        latency = operations ? "" : Names.PUBLISH;
    }

    /** Of a sample, or of a summary. */
    Map<Track, Double> read(Map<String, Double> figures, Supplier<Declarations> declared) {
        if (latency.isEmpty()) {
            latency = declared.get().headlineLatencies().stream()
                    .filter(name -> figures.containsKey(Statistic.P99.of(name)))
                    .findFirst()
                    .orElse("");
        }
        if (endToEnd.isEmpty()) {
            // Messages without stamps have only the second.
            endToEnd = Stream.of(Names.END_TO_END, Names.END_TO_END_BY_TIMESTAMP)
                    .filter(name -> figures.containsKey(Statistic.P99.of(name)))
                    .findFirst()
                    .orElse("");
        }
        Map<Track, Double> values = new EnumMap<>(Track.class);
        BiConsumer<Track, String> put = (track, name) ->
                Optional.ofNullable(figures.get(name)).ifPresent(value -> values.putIfAbsent(track, value));
        put.accept(Track.RATE, operations ? Statistic.RATE.of(Names.COMPLETED) : Names.PUBLISH_RATE);
        put.accept(Track.READ_RATE, Names.CONSUME_RATE);
        put.accept(Track.LATENCY, Statistic.P99.of(latency));
        put.accept(Track.END_TO_END, Statistic.P99.of(endToEnd));
        put.accept(Track.LAG, Names.BACKLOG);
        return values;
    }

    Map<Track, LiveState.Label> labels() {
        String rate = operations ? "ops/s" : "msg/s";
        return new EnumMap<>(Map.of(
                Track.RATE, new LiveState.Label(operations ? "completed" : "publish", rate),
                Track.TARGET, new LiveState.Label("target", rate),
                Track.READ_RATE, new LiveState.Label("consume", rate),
                Track.LATENCY, new LiveState.Label(latency + " p99", "ms"),
                Track.END_TO_END,
                        new LiveState.Label(
                                endToEnd.equals(Names.END_TO_END_BY_TIMESTAMP) ? "timestamp p99" : "end-to-end p99",
                                "ms"),
                Track.LAG, new LiveState.Label("lag", "msg")));
    }
}
