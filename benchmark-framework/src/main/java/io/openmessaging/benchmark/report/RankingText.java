package io.openmessaging.benchmark.report;

import io.openmessaging.benchmark.analysis.Estimate;
import io.openmessaging.benchmark.analysis.Ranking;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Rankings for the terminal. */
final class RankingText {
    private RankingText() {}

    static String plain(Ranking ranking) {
        Table table = new Table();
        table.add(
                "Ranking on " + ranking.workload(),
                List.of(ranking.metric(), Estimate.intervalName(ranking.confidence()), "Runs"));
        for (Ranking.Place place : ranking.places()) {
            Estimate estimate = place.estimate();
            Double low = estimate.low();
            Double high = estimate.high();
            String interval = low == null || high == null ? Text.ABSENT : Text.number(low) + " to " + Text.number(high);
            table.add(
                    String.format(Locale.ROOT, "%-4s%s", place.mark(), place.name()),
                    List.of(Text.number(estimate.mean()), interval, Integer.toString(estimate.runs())));
        }
        List<String> lines = new ArrayList<>(table.lines());
        ranking.unranked().values().forEach(flaw -> lines.add(Text.plain("Not ranked: " + flaw)));
        lines.add(ranking.note());
        return String.join("\n", lines) + "\n";
    }
}
