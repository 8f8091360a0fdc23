package io.openmessaging.benchmark.analysis.answer;

import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.choice.Choice;
import io.openmessaging.benchmark.analysis.cost.PricedSide;
import io.openmessaging.benchmark.analysis.cost.Saving;
import io.openmessaging.benchmark.config.Goal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What a month of one workload's traffic costs, and what lowers that.
 *
 * @param base the first side whose bill can be believed, or a choice's winner
 * @param savings of the other sides on it, the largest first
 */
public record MonthlyCost(PricedSide base, List<Saving> savings) implements Conclusion {
    /** Empty without a price list. */
    static Optional<MonthlyCost> of(List<Side> sides) {
        List<PricedSide> priced = PricedSide.of(sides);
        return priced.stream()
                .min(Comparator.comparing(side -> side.flaw().isPresent()))
                .map(base -> new MonthlyCost(
                        base,
                        priced.stream()
                                .filter(other ->
                                        !other.side().name().equals(base.side().name())
                                                && base.bill().total().isPresent())
                                .map(other -> Saving.of(base, other, priced.size()))
                                .sorted(Comparator.comparingDouble(saving -> -saving.amount()))
                                .toList()));
    }

    /** Of the winner, in the case that it was chosen by. Without one, of the first point, whose gaps may be the cause. */
    static Optional<MonthlyCost> of(Choice choice, List<Side> sides) {
        String inCase = choice.goal()
                .figure()
                .map(Goal.Figure::inCase)
                .orElse(choice.goal().cases().get(0));
        return choice.winner().or(() -> choice.openRivals().stream().findFirst()).stream()
                .flatMap(point -> point.runsIn(inCase).stream())
                .flatMap(run -> sides.stream()
                        .filter(side -> side.runs().stream()
                                .anyMatch(own -> own.placement().equals(run.placement()))))
                .findFirst()
                .flatMap(side -> of(List.of(side)));
    }

    /** The largest that can be relied on, and misses no objective. */
    public Optional<Saving> best() {
        return savings.stream().filter(Saving::counts).findFirst();
    }
}
