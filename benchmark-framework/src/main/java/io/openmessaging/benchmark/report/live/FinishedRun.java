package io.openmessaging.benchmark.report.live;

import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.report.wording.RunText;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.text.Numbers;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** A run that has ended, as a row of the page. Only a valid one shows figures, and none is compared with another. */
public record FinishedRun(String run, String checks, String rate, String latency) {
    static FinishedRun of(RunResult result) {
        NamedRun run = new NamedRun("", "", new Side("", List.of(result), Map.of()), result);
        TrackFigures figures = new TrackFigures(result.spec().resolved());
        Map<Track, Double> values = figures.read(run.isValid() ? result.summary() : Map.of(), result::declarations);
        Function<Track, String> text = track -> {
            LiveState.Label label = Objects.requireNonNull(figures.labels().get(track));
            return Optional.ofNullable(values.get(track))
                    .map(value -> label.name() + " " + Numbers.number(value) + " " + label.unit())
                    .orElse(Text.ABSENT);
        };
        Placement place = result.placement();
        return new FinishedRun(
                place.number() + ": " + place.describe() + (place.repeat() > 1 ? ", repeat " + place.repeat() : ""),
                RunText.standing(run),
                text.apply(Track.RATE),
                text.apply(result.totals().received() > 0 ? Track.END_TO_END : Track.LATENCY));
    }
}
