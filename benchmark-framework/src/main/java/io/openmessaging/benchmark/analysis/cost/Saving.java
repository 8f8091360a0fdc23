package io.openmessaging.benchmark.analysis.cost;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Comparisons;
import io.openmessaging.benchmark.analysis.Fairness;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Judgement;
import io.openmessaging.benchmark.result.cost.Cost;
import java.util.Optional;

/**
 * What a side saves on another's bill.
 *
 * @param amount a month; negative where it costs more
 * @param reason why it is {@link Standing#NOT_RANKED}, or the objective that it misses
 */
public record Saving(PricedSide side, double amount, Standing standing, String reason) {
    /** Without an interval, a smaller share of the bill is taken for noise. */
    private static final double LEAST_SHARE = 0.03;

    /** How far a saving can be relied on. */
    public enum Standing {
        SHOWN,
        /** It is large, and there are too few runs for an interval. */
        LIKELY,
        NONE,
        MISSES_OBJECTIVE,
        NOT_RANKED
    }

    /** As one of so many sides. */
    public static Saving of(PricedSide base, PricedSide other, int sides) {
        double before = base.bill().total().orElse(0.0);
        double amount = before - other.bill().total().orElse(0.0);
        Comparison compared = Comparisons.among(sides, base.side(), other.side(), Names.COST_PER_MONTH);
        Optional<String> unranked = Optional.of(compared.reason())
                .filter(why -> !compared.valid())
                .or(() -> Fairness.doubt(base.side(), Names.COST_PER_MONTH))
                .or(() -> Fairness.doubt(other.side(), Names.COST_PER_MONTH));
        if (unranked.isPresent()) {
            return new Saving(other, amount, Standing.NOT_RANKED, unranked.get());
        }
        boolean shown = compared.verdict() == Comparison.Verdict.BETTER;
        if (!shown && (compared.low() != null || amount < LEAST_SHARE * before)) {
            return new Saving(other, amount, Standing.NONE, "");
        }
        return other.side().objectives().stream()
                .filter(judged -> judged.verdict() == Judgement.Verdict.MISSED
                        && !Cost.needsList(judged.objective().figure()))
                .findFirst()
                .map(missed -> new Saving(
                        other,
                        amount,
                        Standing.MISSES_OBJECTIVE,
                        missed.objective().toString()))
                .orElse(new Saving(other, amount, shown ? Standing.SHOWN : Standing.LIKELY, ""));
    }

    public boolean counts() {
        return standing == Standing.SHOWN || standing == Standing.LIKELY;
    }
}
