package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Yardstick;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says where a sweep is best, and where it flattens. */
final class SweepSentences {
    private static final double FLAT = 0.05;
    private static final int MAX_OTHER_LINES = 3;

    private SweepSentences() {}

    /** The best line first. Empty when no line has two valid points. */
    static List<String> of(Sweep sweep, Measure measure, Findings findings) {
        List<List<Score>> lines = new ArrayList<>(sweep.lines(measure));
        lines.removeIf(line -> Score.best(line).isEmpty());
        if (lines.stream().allMatch(line -> line.stream().filter(Score::isValid).count() < 2)) {
            return List.of();
        }
        lines.sort(Comparator.comparingDouble(
                line -> -Score.best(line).orElseThrow().merit()));
        List<String> sentences = new ArrayList<>();
        for (List<Score> line : lines.subList(0, Math.min(lines.size(), 1 + MAX_OTHER_LINES))) {
            Score best = Score.best(line).orElseThrow();
            String who = Stream.of(
                            findings.hasSeveralSystems() ? findings.system(best.side()) : "", sweep.rest(best.side()))
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(", "));
            String where = sweep.name() + "=" + sweep.value(best.side());
            String amount = measure.amount(best.mean());
            String opening = sentences.isEmpty()
                    ? measure.title() + " is best at " + where + " (" + amount + (who.isEmpty() ? "" : ", with " + who)
                    : "With " + who + ", it is best at " + where + " (" + amount;
            sentences.add(opening + ")" + shape(sweep, line, best) + saturation(sweep, line) + ".");
        }
        return sentences;
    }

    private static String shape(Sweep sweep, List<Score> line, Score best) {
        int last = line.size() - 1;
        if (!sweep.isNumeric() || last < 2) {
            return "";
        }
        for (int from = 0; from < last; from++) {
            if (isFlat(line.subList(from, line.size()))) {
                return from == 0
                        ? "; it is flat, within 5%, over the whole range"
                        : "; it flattens from " + sweep.value(line.get(from).side()) + " on, to within 5%";
            }
        }
        for (int to = last - 1; to > 0; to--) {
            if (line.indexOf(best) <= to && isFlat(line.subList(0, to + 1))) {
                return "; it is flat up to " + sweep.value(line.get(to).side()) + ", and worse beyond";
            }
        }
        if (!line.stream().allMatch(Score::isValid)) {
            return saturation(sweep, line).isEmpty() ? "; some points are not valid" : "";
        }
        return best.equals(line.get(last)) ? "; it has not flattened by then" : "; it does not flatten in this range";
    }

    private static String saturation(Sweep sweep, List<Score> line) {
        List<String> values = line.stream()
                .map(Score::side)
                .filter(side -> side.runs().stream().anyMatch(Yardstick::isSaturated))
                .map(sweep::value)
                .toList();
        return values.isEmpty() ? "" : "; the target rate was not reached at " + Words.list(values);
    }

    /** Every point is valid, and within 5% of the first. */
    private static boolean isFlat(List<Score> stretch) {
        double level = stretch.get(0).mean();
        return stretch.stream()
                .allMatch(score -> score.isValid() && Math.abs(score.mean() - level) <= FLAT * Math.abs(level));
    }
}
