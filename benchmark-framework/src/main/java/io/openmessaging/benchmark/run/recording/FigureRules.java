package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Missing;
import io.openmessaging.benchmark.result.PhaseKind;
import java.util.Map;

/** What a kind of load, or one stream of it, adds to the figures that the general rules give. */
public interface FigureRules {
    /** Adds the figures that only this kind of load has. */
    void refine(Figures figures, Span span, PhaseKind phase);

    /** By latency, how many of a cohort's operations it lacks. */
    Map<String, Missing> missing(Cohort cohort);
}
