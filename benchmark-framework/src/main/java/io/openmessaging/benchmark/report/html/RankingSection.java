package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Estimate;
import io.openmessaging.benchmark.analysis.Ranking;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.report.Text;
import io.openmessaging.benchmark.result.Cost;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The systems from best to worst, with their ties, and what each costs. */
final class RankingSection implements Section {
    private static final List<String> BESIDE = List.of("publish.rate", Cost.PER_TIB, Cost.PER_HOUR);

    @Override
    public String title() {
        return "Ranking";
    }

    @Override
    public List<Block> blocks(Findings findings) {
        List<Block> blocks = new ArrayList<>();
        for (Ranking ranking : findings.rankings()) {
            Measure measure = findings.measures().named(ranking.metric());
            List<Side> ordered =
                    ranking.places().stream().map(Ranking.Place::side).toList();
            blocks.addAll(ComparisonSection.bars(
                    ordered, measure, findings.isMixed() ? ranking.workload() + ": " : "", findings));
            if (!ordered.isEmpty()) {
                blocks.add(table(ranking, measure, findings.measures()));
                blocks.add(Block.note(ranking.note()));
            }
            ranking.unranked().values().forEach(flaw -> blocks.add(Block.note("Not ranked: " + flaw + ".")));
        }
        return blocks;
    }

    private static Block table(Ranking ranking, Measure judged, Measures measures) {
        List<Measure> beside = BESIDE.stream()
                .filter(name -> !name.equals(judged.name()))
                .filter(name ->
                        Estimate.of(ranking.places().get(0).side(), name).isPresent())
                .map(measures::named)
                .toList();
        List<String> headings = new ArrayList<>(List.of(
                "Rank",
                "Side",
                judged.title() + judged.bracketedUnit(),
                Estimate.intervalName(ranking.confidence()),
                "Runs"));
        beside.forEach(measure -> headings.add(measure.title() + measure.bracketedUnit()));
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
                    Cell.number(Words.interval(estimate.low(), estimate.high()).orElse(Text.ABSENT)),
                    Cell.count(estimate.runs())));
            beside.forEach(measure -> row.add(Cell.number(Estimate.of(place.side(), measure.name())
                    .map(Estimate::mean)
                    .orElse(null))));
            rows.add(row);
        }
        return Table.of(null, headings, rows);
    }
}
