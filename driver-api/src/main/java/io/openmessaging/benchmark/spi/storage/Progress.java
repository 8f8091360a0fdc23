package io.openmessaging.benchmark.spi.storage;

import io.openmessaging.benchmark.spi.Metric;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * How far a wait has come that a driver carries out in the background.
 *
 * @param remaining what is left, in any unit; the engine gives up when it stops falling
 * @param pauseMillis how long the system may do nothing by its own timers, which the engine adds to its patience
 * @param obstacle the likely cause and its fix, should the wait be stuck
 * @param figures what the driver measured, for the run's summary; read once the wait is done
 * @param ends where an offloaded backlog ends: by topic and partition, the first offset that the wait did not cover. The
 *     drain's figures leave out all from there on. Empty when the driver cannot tell.
 */
public record Progress(
        boolean done,
        long remaining,
        long pauseMillis,
        String obstacle,
        List<Figure> figures,
        Map<String, Map<Integer, Long>> ends) {
    /** There was nothing to wait for. */
    public static final Progress DONE = done(List.of());

    /** One number of a run's summary. */
    public record Figure(Metric metric, double value) {
        /** Without a declaration. */
        public Figure(String name, String unit, double value) {
            this(Metric.of(name, unit, Metric.Better.NEITHER, name), value);
        }

        public String name() {
            return metric.name();
        }

        public String unit() {
            return metric.unit();
        }
    }

    public static Progress done(List<Figure> figures) {
        return new Progress(true, 0, 0, "", List.copyOf(figures), Map.of());
    }

    public Progress withEnds(Map<String, Map<Integer, Long>> offsets) {
        return new Progress(done, remaining, pauseMillis, obstacle, figures, offsets);
    }

    public static Progress waiting(long remaining, Duration pause, String obstacle) {
        return new Progress(false, remaining, pause.toMillis(), obstacle, List.of(), Map.of());
    }
}
