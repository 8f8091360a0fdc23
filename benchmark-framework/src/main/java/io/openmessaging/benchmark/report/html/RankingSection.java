package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.Ranking;
import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.WorkloadFindings;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.report.wording.FigureText;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.result.cost.Cost;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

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
        Columns<Ranking.Place> table =
                new Columns<>(ranking.places()).text("Rank", ranking::markOf).add("Side", RankingSection::side);
        FigureText.columns(ranking, FigureText.heading(workload.judged())).forEach(table::number);
        for (String name : BESIDE) {
            Function<Ranking.Place, Optional<Score>> score = place -> workload.score(place.side(), name);
            Optional<Score> first = score.apply(ranking.places().get(0));
            if (first.isPresent() && !name.equals(ranking.metric())) {
                table.number(
                        FigureText.heading(first.get().metric()),
                        place -> Text.number(score.apply(place).map(Score::mean).orElse(null)));
            }
        }
        return table.titled(null);
    }

    private static Cell side(Ranking.Place place) {
        Map<String, String> price =
                place.side().runs().get(0).environment().facts().get(Cost.FACTS);
        return price == null ? Cell.of(place.name()) : Cell.of(place.name()).with("Price: " + price.get("source"));
    }
}
