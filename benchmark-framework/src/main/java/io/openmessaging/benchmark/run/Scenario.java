package io.openmessaging.benchmark.run;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.result.SearchStep;
import io.openmessaging.benchmark.result.Totals;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** One kind of load as the coordinator sees it: how to set it up, its phases, and what its metrics mean. */
interface Scenario {
    /** The length of one interval. Every timed phase is a whole number of them. */
    Duration interval();

    /** Creates what the load needs, and returns when all is ready. Returns the topics, for probes to watch. */
    List<String> setUp() throws InterruptedException;

    /** Starts the recording and goes through the phases. */
    void play(Recording recording) throws InterruptedException;

    /** Takes note of an interval before it is recorded, and may add metrics that need the whole fleet's view. */
    void observe(Interval interval);

    /** Why the run cannot go on. Asked after each interval of a phase. */
    Optional<String> failure();

    /** Adds the figures that only this kind of load has. The name is a phase's, or empty for the summary. */
    void refine(Figures figures, Span span, String phase);

    Totals totals();

    List<SearchStep> searchSteps();

    /** Removes what set-up created, however far that got. The load's clients are closed. */
    void cleanUp() throws InterruptedException;
}
