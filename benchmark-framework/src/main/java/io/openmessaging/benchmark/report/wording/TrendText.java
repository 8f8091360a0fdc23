package io.openmessaging.benchmark.report.wording;

import io.openmessaging.benchmark.analysis.Difference;
import io.openmessaging.benchmark.analysis.Estimate;
import io.openmessaging.benchmark.analysis.trend.Trend;
import io.openmessaging.benchmark.text.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A trend in words. */
public final class TrendText {
    private TrendText() {}

    /** Each change, and then whatever keeps the latest night from passing. */
    public static List<String> clauses(Trend trend) {
        List<String> clauses = new ArrayList<>();
        List<Trend.Level> levels = trend.levels();
        for (int i = 1; i < levels.size(); i++) {
            clauses.add(change(trend, levels.get(i - 1), levels.get(i)));
        }
        if (levels.size() == 1) {
            clauses.add("no change found from "
                    + FigureText.amount(trend.metric(), levels.get(0).mean()) + ", with noise of "
                    + percent(trend.noise()) + " from one result to the next");
        }
        String latest = trend.latest().name();
        Optional.ofNullable(trend.excluded().get(latest)).ifPresent(clauses::add);
        if (trend.state() == Trend.State.LATEST_WORSE) {
            double value = Estimate.of(trend.latest(), trend.metric().name())
                    .orElseThrow()
                    .mean();
            clauses.add(latest + " alone is worse, at " + FigureText.amount(trend.metric(), value)
                    + ", so run it again to tell a change from an outlier");
        }
        if (levels.isEmpty()) {
            clauses.add("a trend needs " + Trend.LEAST_NIGHTS + " results that count, and there are "
                    + (trend.nights().size() - trend.excluded().size()));
        } else if (!trend.excluded().isEmpty()) {
            clauses.add("left out: " + Text.list(List.copyOf(trend.excluded().keySet())));
        }
        return clauses;
    }

    private static String change(Trend trend, Trend.Level before, Trend.Level after) {
        double share = after.mean() / before.mean() - 1;
        List<String> differences =
                after.differences().stream().map(Difference::describe).toList();
        return (share > 0 ? "rose " : "fell ") + percent(Math.abs(share)) + " at "
                + trend.nights().get(after.from()).name() + ", from " + Numbers.number(before.mean()) + " to "
                + FigureText.amount(trend.metric(), after.mean())
                + (differences.isEmpty() ? "" : " (it differs in " + Text.list(differences) + ")");
    }

    private static String percent(double share) {
        return Numbers.exact(new BigDecimal(100 * share, new MathContext(2))) + "%";
    }
}
