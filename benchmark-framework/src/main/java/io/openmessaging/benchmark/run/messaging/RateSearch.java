package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.spi.BenchmarkException;

/**
 * Finds the highest fixed rate that a system holds: ramp, bisect, confirm with a longer trial, and look above the
 * answer once more, because a stall or a cold start may have set a false upper bound.
 */
final class RateSearch {

    private static final double LOWEST_RATE = 1;
    private static final double HIGHEST_RATE = 1e8;
    private static final double RAMP = 3;
    private static final double PRECISION = 1.04;
    /** A trial cannot see an overload of about 1%, so the answer keeps clear of the rate that just held. */
    private static final double MARGIN = 0.98;

    private static final double STEP_DOWN = 0.9;
    private static final double LOOK_ABOVE = 1.08;
    private static final int MAX_ROUNDS = 5;

    private final Trials trials;

    RateSearch(Trials trials) {
        this.trials = trials;
    }

    double find(double firstRate) throws InterruptedException {
        double found = confirm(trials.holds(firstRate, Length.SHORT) ? climb(firstRate, RAMP) : descend(firstRate));
        for (int round = 1; round < MAX_ROUNDS && holdsAbove(found); round++) {
            found = confirm(climb(found * LOOK_ABOVE, LOOK_ABOVE * LOOK_ABOVE));
        }
        return found < 100 ? found : Math.floor(found);
    }

    /** From a rate that has held, in steps that grow. */
    private double climb(double held, double firstStep) throws InterruptedException {
        double low = held;
        double step = firstStep;
        while (low * step < HIGHEST_RATE && trials.holds(low * step, Length.SHORT)) {
            low *= step;
            step = Math.min(RAMP, step * step);
        }
        return bisect(low, low * step, Length.SHORT);
    }

    private double descend(double failed) throws InterruptedException {
        double low = failed;
        do {
            low = lower(low, 1 / RAMP);
        } while (!trials.holds(low, Length.SHORT));
        return bisect(low, low * RAMP, Length.SHORT);
    }

    private double bisect(double held, double failed, Length length) throws InterruptedException {
        double low = held;
        double high = failed;
        while (high / low > PRECISION) {
            double middle = Math.sqrt(low * high);
            if (trials.holds(middle, length)) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The first failure may be a stall, so it gets a second try. Further steps down grow, and long trials then narrow the last. */
    private double confirm(double held) throws InterruptedException {
        double rate = held * MARGIN;
        if (trials.holds(rate, Length.LONG)) {
            return rate;
        }
        double failed = rate;
        for (double step = STEP_DOWN; !trials.holds(rate, Length.LONG); step *= STEP_DOWN) {
            failed = rate;
            rate = lower(rate, step);
        }
        return Math.max(rate, MARGIN * bisect(rate, failed, Length.LONG));
    }

    /** Takes no for an answer only twice and when warm, so that neither a stall nor a cold system decides. */
    private boolean holdsAbove(double found) throws InterruptedException {
        for (int warmFailures = 0; warmFailures < 2; ) {
            if (trials.holds(found * LOOK_ABOVE, Length.SHORT) && trials.holds(found * LOOK_ABOVE, Length.LONG)) {
                return true;
            }
            warmFailures += trials.warm() ? 1 : 0;
        }
        return false;
    }

    private double lower(double rate, double factor) {
        if (rate * factor < LOWEST_RATE) {
            throw new NoRateHolds(trials.lastVerdict());
        }
        return rate * factor;
    }

    /** Not even the lowest rate held. */
    static final class NoRateHolds extends BenchmarkException {
        private static final long serialVersionUID = 1;

        NoRateHolds(String why) {
            super("the search found no rate that holds, down to 1 msg/s: " + why);
        }
    }

    enum Length {
        SHORT,
        LONG
    }

    /** The system under test, as the search sees it. */
    interface Trials {
        /** Runs at the rate, and returns when the system has recovered from that. */
        boolean holds(double rate, Length length) throws InterruptedException;

        /** The last trial began after the warm-up time, and the compilers were quiet in it. */
        boolean warm();

        /** Why the last trial held or did not. */
        String lastVerdict();
    }
}
