package io.openmessaging.benchmark.report.terminal;

import io.openmessaging.benchmark.report.live.LiveState;
import io.openmessaging.benchmark.report.live.Moment;
import io.openmessaging.benchmark.report.live.ObjectiveState;
import io.openmessaging.benchmark.report.live.Track;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A study's progress as text: a block of small charts for a terminal, or one plain line for a log. */
final class Dashboard {
    private static final String BARS = "\u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588";
    private static final String ASCII_BARS = "_.:-=+*#";
    private static final int BAR_LENGTH = 10;
    private static final int NAME_WIDTH = 15;
    private static final int VALUE_WIDTH = 26;
    private static final int LEAST_CHART = 8;
    private static final int MOST_CHART = 60;
    private static final int MAX_OBJECTIVES = 5;

    private final LiveState state;
    private final List<Moment> recent;

    Dashboard(LiveState state) {
        List<Moment> all = state.moments();
        this.state = state;
        this.recent = all.subList(Math.max(0, all.size() - MOST_CHART), all.size());
    }

    /** The most important first, since a low window cuts the last ones off. */
    List<String> lines(int width, boolean unicode) {
        List<String> lines = new ArrayList<>();
        String phase = state.doing() + (Double.isNaN(state.done()) ? "" : bar(width) + " " + state.percent() + "%");
        String both = Text.joined(phase, state.left());
        lines.addAll(both.length() <= width ? List.of(both) : List.of(phase, state.left()));
        int chart = Math.min(MOST_CHART, width - NAME_WIDTH - VALUE_WIDTH - 1);
        for (Track track : tracks()) {
            String name = label(track).name();
            lines.add(
                    chart < LEAST_CHART
                            ? name + " " + value(track)
                            : padded(Text.shortened(name, NAME_WIDTH - 1), NAME_WIDTH)
                                    + padded(value(track), VALUE_WIDTH) + " "
                                    + chart(track, chart, unicode ? BARS : ASCII_BARS));
        }
        List<ObjectiveState> objectives = state.objectives();
        for (ObjectiveState each : objectives.subList(0, Math.min(MAX_OBJECTIVES, objectives.size()))) {
            String line = each.objective() + ": " + each.state();
            lines.addAll(line.length() <= width ? List.of(line) : List.of(each.objective() + ":", "  " + each.state()));
        }
        if (objectives.size() > MAX_OBJECTIVES) {
            lines.add("and " + (objectives.size() - MAX_OBJECTIVES) + " more objectives, on the page");
        }
        return lines;
    }

    String plainLine() {
        List<String> parts = new ArrayList<>();
        parts.add(state.doing() + (Double.isNaN(state.done()) ? "" : " (" + state.percent() + "%)"));
        tracks().forEach(track -> parts.add(label(track).name() + " " + value(track)));
        state.objectives().forEach(each -> parts.add(each.objective() + ": " + each.state()));
        parts.add(state.left());
        parts.removeIf(String::isEmpty);
        return "Now: " + String.join(" | ", parts);
    }

    private List<Track> tracks() {
        return Stream.of(Track.values())
                .filter(track -> track != Track.TARGET
                        && state.moments().stream()
                                .anyMatch(moment -> moment.get(track).isPresent()))
                .toList();
    }

    /** In the last second. */
    private String value(Track track) {
        Moment last = recent.get(recent.size() - 1);
        Function<Double, String> number =
                value -> track == Track.LAG ? Numbers.count(Math.round(value)) : Numbers.number(value);
        return last.get(track)
                .map(value -> number.apply(value)
                        + last.get(Track.TARGET)
                                .filter(target -> track == Track.RATE)
                                .map(target -> " of " + Numbers.number(target))
                                .orElse("")
                        + " " + label(track).unit())
                .orElse("no samples");
    }

    /** A character a second, from zero to the highest value in view, or for the rate to its target if that is higher. */
    private String chart(Track track, int length, String bars) {
        List<Moment> shown = recent.subList(Math.max(0, recent.size() - length), recent.size());
        double top = Double.MIN_NORMAL;
        for (Moment moment : shown) {
            top = Math.max(top, moment.get(track).orElse(0.0));
            top = Math.max(top, track == Track.RATE ? moment.get(Track.TARGET).orElse(0.0) : 0);
        }
        StringBuilder chart = new StringBuilder();
        for (Moment moment : shown) {
            Optional<Double> value = moment.get(track);
            chart.append(
                    value.isEmpty() ? ' ' : bars.charAt((int) Math.round(value.get() / top * (bars.length() - 1))));
        }
        return chart.toString();
    }

    private String bar(int width) {
        int filled = state.percent() * BAR_LENGTH / 100;
        return width < NAME_WIDTH + VALUE_WIDTH
                ? ":"
                : " [" + "#".repeat(filled) + ".".repeat(BAR_LENGTH - filled) + "]";
    }

    private LiveState.Label label(Track track) {
        return Objects.requireNonNull(state.labels().get(track));
    }

    private static String padded(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }
}
