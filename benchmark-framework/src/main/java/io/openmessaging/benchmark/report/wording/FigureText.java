package io.openmessaging.benchmark.report.wording;

import io.openmessaging.benchmark.analysis.Estimate;
import io.openmessaging.benchmark.analysis.Ranking;
import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.text.Numbers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** Figures in their declared words. An instance writes the cells of one table, and then the notes that they need. */
public final class FigureText {
    public static final String THIN_MARK = "*";
    public static final String THIN_NOTE =
            THIN_MARK + " Too few samples: fewer than ten lie beyond this percentile. Run for longer.";

    private final String boundMark;
    private final Set<String> notes = new TreeSet<>();

    /** The mark goes before a lower bound. */
    public FigureText(String boundMark) {
        this.boundMark = boundMark;
    }

    public String cell(String figure, Map<String, Double> summary) {
        Double least = summary.get(Figures.atLeast(figure));
        if (least != null) {
            notes.add(boundMark.strip() + " A lower bound: "
                    + (Declarations.statistic(figure).isPresent()
                            ? "messages that failed, were never sent or never arrived reach this figure."
                            : "some of what the faults cost may have gone unseen."));
            return boundMark + Numbers.number(least);
        }
        if (Figures.isThin(figure, summary)) {
            notes.add(THIN_NOTE);
            return Text.number(summary.get(figure)) + THIN_MARK;
        }
        return Text.number(summary.get(figure));
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    public static String title(Metric metric) {
        return Text.opening(metric.words());
    }

    public static String heading(Metric metric) {
        return title(metric) + bracketedUnit(metric);
    }

    public static String bracketedUnit(Metric metric) {
        return metric.unit().isEmpty() || metric.words().endsWith(" " + metric.unit())
                ? ""
                : " (" + metric.unit() + ")";
    }

    /** Such as "4.21 ms". */
    public static String amount(Metric metric, double value) {
        return (Numbers.number(value) + (metric.unit().equals("%") ? "" : " ") + metric.unit()).strip();
    }

    static String mean(Score score) {
        return amount(score.metric(), score.mean());
    }

    /** Such as "4.21 ms (95% interval 4.02 to 4.41)". */
    public static String amount(Score score) {
        return amount(score.metric(), score.mean())
                + interval(score.estimate())
                        .map(range -> " (95% interval " + range + ")")
                        .orElse("");
    }

    public static Optional<String> interval(Estimate estimate) {
        return Text.interval(estimate.low(), estimate.high(), Numbers::number);
    }

    /** The columns of a ranking, by their headings. The view names the figure. */
    public static Map<String, Function<Ranking.Place, String>> columns(Ranking ranking, String figure) {
        Map<String, Function<Ranking.Place, String>> columns = new LinkedHashMap<>();
        columns.put(figure, place -> Numbers.number(place.estimate().mean()));
        columns.put(
                Estimate.intervalName(ranking.confidence()),
                place -> interval(place.estimate()).orElse(Text.ABSENT));
        columns.put("Runs", place -> Numbers.count(place.estimate().runs()));
        return columns;
    }
}
