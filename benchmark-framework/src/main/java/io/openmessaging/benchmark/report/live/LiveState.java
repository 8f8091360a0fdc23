package io.openmessaging.benchmark.report.live;

import io.openmessaging.benchmark.result.Phase;
import java.util.List;
import java.util.Map;

/**
 * Where a study stands, for its views. Nothing in it about the run under way has been checked.
 *
 * @param run such as "Run 2 of 6: writes on Kafka"
 * @param doing the phase, or a step before or after the load
 * @param done the share of the phase that is over; NaN when that is unknown
 * @param left such as "about 12 min left", for the whole study; empty when nothing is known
 * @param moments in order of time; the last ones are a second each
 * @param finished the latest runs that have ended
 */
public record LiveState(
        String title,
        String run,
        String doing,
        double done,
        String left,
        Map<Track, Label> labels,
        List<Moment> moments,
        List<Stretch> stretches,
        List<ObjectiveState> objectives,
        List<FinishedRun> finished) {
    public int percent() {
        return (int) (100 * Math.max(0, Math.min(1, done)));
    }

    public record Label(String name, String unit) {}

    /** A phase, as a chart marks it. */
    public record Stretch(String label, Phase.Role role, double from, double to) {}
}
