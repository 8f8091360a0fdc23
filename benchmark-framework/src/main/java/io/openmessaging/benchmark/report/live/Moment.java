package io.openmessaging.benchmark.report.live;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tracks over a stretch of a run. Immutable. */
public final class Moment {
    private final double from;
    private final double to;
    private final Map<Track, Double> values;
    private @Nullable String json;

    /** In seconds since the load started. A track without a value is left out. */
    Moment(double from, double to, Map<Track, Double> values) {
        this.from = from;
        this.to = to;
        this.values = values;
    }

    public Optional<Double> get(Track track) {
        return Optional.ofNullable(values.get(track));
    }

    public double to() {
        return to;
    }

    double seconds() {
        return to - from;
    }

    Moment followedBy(Moment next) {
        Map<Track, Double> both = new HashMap<>(values);
        next.values.forEach((track, value) -> both.merge(
                track,
                value,
                (own, later) -> track.keepsWorst
                        ? Math.max(own, later)
                        : (own * seconds() + later * next.seconds()) / (seconds() + next.seconds())));
        return new Moment(from, next.to, both);
    }

    /** Its times, and then each track. Worked out once, since the page is sent it again every second. */
    String json() {
        String text = json;
        if (text == null) {
            StringBuilder row = new StringBuilder("[" + (float) from + "," + (float) to);
            for (Track track : Track.values()) {
                Double value = values.get(track);
                row.append(',').append(value == null ? null : (Object) value.floatValue());
            }
            text = row.append(']').toString();
            json = text;
        }
        return text;
    }
}
