package io.openmessaging.benchmark.report.wording;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.SweepLine;
import io.openmessaging.benchmark.analysis.SweptKey;
import io.openmessaging.benchmark.analysis.WorkloadFindings;
import io.openmessaging.benchmark.spi.Check;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Says where a sweep is best, and where it flattens. */
final class SweepSentences {
    private static final int MAX_LINES = 4;

    private SweepSentences() {}

    /** Of the key with the most values, the best line first. Empty when no line has two valid points. */
    static List<String> of(WorkloadFindings workload, Findings findings) {
        if (workload.sweeps().isEmpty()) {
            return List.of();
        }
        SweptKey sweep = workload.sweeps().get(0);
        List<SweepLine> lines = sweep.lines(workload.scores(workload.judged())).stream()
                .filter(line -> line.best().isPresent())
                .sorted(Comparator.comparing(line -> line.best().orElseThrow(), Score.BEST_FIRST))
                .toList();
        if (lines.stream()
                .allMatch(line -> line.scores().stream().filter(Score::isValid).count() < 2)) {
            return List.of();
        }
        List<String> sentences = new ArrayList<>();
        for (SweepLine line : lines.subList(0, Math.min(lines.size(), MAX_LINES))) {
            Score best = line.best().orElseThrow();
            String who = Text.joined(
                    findings.hasSeveralSystems() ? findings.system(best.side()) : "", sweep.rest(best.side()));
            String where = " is best at " + sweep.name() + "=" + sweep.value(best.side()) + " ("
                    + FigureText.amount(best.metric(), best.mean());
            String opening = sentences.isEmpty()
                    ? FigureText.title(best.metric()) + where + (who.isEmpty() ? "" : ", with " + who)
                    : "With " + who + ", it" + where;
            sentences.add(opening + ")" + shape(sweep, line, best) + saturation(sweep, line) + ".");
        }
        return sentences;
    }

    private static String shape(SweptKey sweep, SweepLine line, Score best) {
        List<Score> scores = line.scores();
        if (!sweep.isNumeric() || scores.size() < 3) {
            return "";
        }
        Optional<String> flat = line.flatFrom()
                .map(from -> from.equals(scores.get(0))
                        ? "; it is flat, within 5%, over the whole range"
                        : "; it flattens from " + sweep.value(from.side()) + " on, to within 5%")
                .or(() -> line.flatUpTo()
                        .map(to -> "; it is flat up to " + sweep.value(to.side()) + ", and worse beyond"));
        if (!scores.stream().allMatch(Score::isValid)) {
            return flat.orElse(saturation(sweep, line).isEmpty() ? "; some points are not valid" : "");
        }
        return flat.orElse(
                best.equals(scores.get(scores.size() - 1))
                        ? "; it has not flattened by then"
                        : "; it does not flatten in this range");
    }

    private static String saturation(SweptKey sweep, SweepLine line) {
        List<String> values = line.scores().stream()
                .map(Score::side)
                .filter(side -> side.found(Check.Finding.SATURATED))
                .map(sweep::value)
                .toList();
        return values.isEmpty() ? "" : "; the target rate was not reached at " + Text.list(values);
    }
}
