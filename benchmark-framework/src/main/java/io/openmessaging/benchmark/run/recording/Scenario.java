package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Missing;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Created;
import io.openmessaging.benchmark.result.SearchStep;
import io.openmessaging.benchmark.result.Totals;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** One kind of load as the coordinator sees it: how to set it up, its phases, and what its metrics mean. */
public interface Scenario extends FigureRules {
    /** A worker cuts an interval a little late, so work that starts on the dot would begin in the phase before. */
    long CLEAR_OF_CUT_NANOS = 20_000_000;

    /** The longest interval, up to a second, of which each of these is a whole number. */
    static Duration intervalDividing(Duration... lengths) {
        return Duration.ofMillis(Arrays.stream(lengths)
                .map(length -> BigInteger.valueOf(length.toMillis()))
                .reduce(BigInteger.valueOf(1000), BigInteger::gcd)
                .longValue());
    }

    /** The length of one interval. Every timed phase is a whole number of them. */
    Duration interval();

    /**
     * Creates what the load needs, and returns when all is ready. Returns the topics, for probes to watch.
     *
     * @param record told of all that will be made, before any of it is
     */
    List<String> setUp(Consumer<Created> record) throws InterruptedException;

    /** After the set-up. */
    default PlacedClients clients() {
        return PlacedClients.NONE;
    }

    /** Starts the recording and goes through the phases. */
    void play(Recording recording) throws InterruptedException;

    /** Takes note of an interval before it is recorded, and may add metrics that need the whole fleet's view. */
    void observe(Interval interval);

    /** The figures of one interval, for the timeline. */
    default Figures sample(Interval interval) {
        return Figures.sample(interval);
    }

    /** Why the run cannot go on. Asked after each interval of a phase. */
    Optional<String> failure();

    /** The parts of the load that have figures of their own, by name. */
    default Map<String, FigureRules> streams() {
        return Map.of();
    }

    /**
     * Which latencies an operation would have had is not known, so it counts against all that others had. */
    @Override
    default Map<String, Missing> missing(Cohort cohort) {
        long unfinished = failure().isPresent() && cohort.isLatest() ? totals().unfinished() : 0;
        Missing missing = new Missing(cohort.failed() + cohort.unsent(), unfinished);
        Missing begun = new Missing(cohort.failed(), unfinished);
        return cohort.metrics().histograms().keySet().stream()
                .filter(latency -> cohort.metrics().lastEvents().containsKey(Names.TIMED_BY_OPERATION + latency))
                .collect(Collectors.toMap(
                        latency -> latency, latency -> Names.isServiceTime(latency) ? begun : missing));
    }

    /** How many deliveries of its acknowledged messages were lost. Empty when that cannot be told. */
    default OptionalLong lost(Cohort cohort) {
        return OptionalLong.empty();
    }

    Totals totals();

    List<SearchStep> searchSteps();

    /** Removes what set-up created, however far that got. The load's clients are closed. */
    void cleanUp() throws InterruptedException;
}
