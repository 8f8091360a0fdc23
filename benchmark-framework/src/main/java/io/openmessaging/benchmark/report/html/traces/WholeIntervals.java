package io.openmessaging.benchmark.report.html.traces;

import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A series without the points that only look like a fall: a rate over an interval in which the load had stopped, or
 * in which work of a fixed size ran out.
 *
 * @param spans work that filled too few intervals to be drawn from them, at its phase's own figure
 */
record WholeIntervals(List<@Nullable Double> points, List<Span> spans) {
    private static final int FEWEST_POINTS = 2;
    private static final double ROUNDING = 1e-6;

    /** By a rate, the figures that say how long its work took. It ended with the last of them. */
    private static final Map<String, List<String>> DURATIONS = Map.of(
            Names.PUBLISH_RATE,
            List.of(Names.PUBLISH_SECONDS),
            Names.PUBLISH_MIBPS,
            List.of(Names.PUBLISH_SECONDS),
            Names.CONSUME_RATE,
            List.of(Names.CONSUME_SECONDS),
            Names.CONSUME_MIBPS,
            List.of(Names.CONSUME_SECONDS),
            Names.TOTAL_THROUGHPUT,
            List.of(Names.PUBLISH_SECONDS, Names.CONSUME_SECONDS),
            Statistic.THROUGHPUT.of(Names.DRAINED_BYTES),
            List.of(Names.DRAIN_SECONDS),
            Statistic.RATE.of(Names.COMPLETED),
            List.of(Names.COMPLETED_SECONDS),
            Statistic.THROUGHPUT.of(Names.SUSTAINED_BYTES),
            List.of(Names.COMPLETED_SECONDS));

    record Span(double from, double to, Number value) {}

    /** When the load stopped, in seconds; what follows is the wait for the last messages. */
    static double loadEnd(RunResult run) {
        List<Phase> played = run.phases().stream()
                .filter(phase -> phase.role() != Phase.Role.OVERLAY)
                .toList();
        return played.isEmpty() ? Double.POSITIVE_INFINITY : Phase.endOf(played);
    }

    static WholeIntervals of(RunResult run, String name, boolean isRate) {
        double step = run.timeline().stepSeconds();
        List<@Nullable Double> points = new ArrayList<>(run.timeline().series().getOrDefault(name, List.of()));
        String plain = Declarations.withoutSource(name);
        List<Span> spans = new ArrayList<>();
        if (isRate) {
            clear(points, loadEnd(run) / step, points.size());
        }
        for (Phase phase : run.phases()) {
            Optional<Double> took = DURATIONS.getOrDefault(plain, List.of()).stream()
                    .flatMap(figure -> Stream.ofNullable(phase.summary().get(figure + name.substring(plain.length()))))
                    .max(Double::compare);
            Double rate = phase.summary().get(name);
            if (took.isPresent() && rate != null && phase.role() != Phase.Role.OVERLAY) {
                double end = phase.startSeconds() + took.get();
                boolean brief = took.get() < FEWEST_POINTS * step;
                clear(points, (brief ? phase.startSeconds() : end) / step, phase.endSeconds() / step);
                if (brief) {
                    spans.add(new Span(phase.startSeconds(), end, Thinning.brief(rate)));
                }
            }
        }
        return new WholeIntervals(points, spans);
    }

    /** Every point that touches the stretch, which is given in points. */
    private static void clear(List<@Nullable Double> points, double from, double to) {
        for (int i = (int) Math.floor(from + ROUNDING); i < Math.min(points.size(), to - ROUNDING); i++) {
            points.set(i, null);
        }
    }

    boolean isEmpty() {
        return spans.isEmpty() && points.stream().allMatch(Objects::isNull);
    }
}
