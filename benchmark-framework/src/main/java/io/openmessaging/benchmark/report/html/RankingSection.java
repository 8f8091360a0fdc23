package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Estimate;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.Ranking;
import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.WorkloadFindings;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.report.wording.FigureText;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.result.Cost;
import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The systems from best to worst, with their ties, and what each costs. */
final class RankingSection {
    private static final List<String> BESIDE = List.of(Names.PUBLISH_RATE, Names.COST_PER_TIB, Names.COST_PER_HOUR);

    private RankingSection() {}

    static List<Block> blocks(Findings findings) {
        List<Block> blocks = new ArrayList<>();
        for (WorkloadFindings workload : findings.workloads()) {
            workload.ranking().ifPresent(ranking -> {
                List<Score> ordered = ranking.places().stream()
                        .flatMap(place -> workload.score(place.side(), ranking.metric()).stream())
                        .toList();
                if (!ordered.isEmpty()) {
                    blocks.addAll(Chart.bars(ordered, workload, findings));
                    blocks.addAll(List.of(table(ranking, workload), Block.note(ranking.note())));
                }
                ranking.unranked().values().forEach(flaw -> blocks.add(Block.note("Not ranked: " + flaw + ".")));
            });
        }
        return blocks;
    }

    private static Block table(Ranking ranking, WorkloadFindings workload) {
        List<Metric> beside = BESIDE.stream()
                .filter(name -> !name.equals(ranking.metric()))
                .flatMap(name -> workload.score(ranking.places().get(0).side(), name).stream())
                .map(Score::metric)
                .toList();
        List<String> headings = new ArrayList<>(List.of(
                "Rank",
                "Side",
                FigureText.heading(workload.judged()),
                Estimate.intervalName(ranking.confidence()),
                "Runs"));
        beside.forEach(metric -> headings.add(FigureText.heading(metric)));
        List<List<Cell>> rows = new ArrayList<>();
        for (Ranking.Place place : ranking.places()) {
            Estimate estimate = place.estimate();
            Map<String, String> price =
                    place.side().runs().get(0).environment().facts().get(Cost.FACTS);
            Cell name = price == null
                    ? Cell.of(place.name())
                    : Cell.of(place.name()).with("Price: " + price.get("source"));
            List<Cell> row = new ArrayList<>(List.of(
                    Cell.of(place.mark()),
                    name,
                    Cell.number(estimate.mean()),
                    Cell.number(FigureText.interval(estimate).orElse(Text.ABSENT)),
                    Cell.count(estimate.runs())));
            beside.forEach(metric -> row.add(Cell.number(
                    workload.score(place.side(), metric.name()).map(Score::mean).orElse(null))));
            rows.add(row);
        }
        return Table.of(null, headings, rows);
    }
}
