package io.openmessaging.benchmark.check;

import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Timeline;
import io.openmessaging.benchmark.result.fault.Disturbance;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a run's planned faults explain, and the time that they left alone. */
final class PlannedFaults {
    private final RunResult result;
    private final List<Disturbance> disturbances;
    private final Timeline calm;

    PlannedFaults(RunResult result) {
        this.result = result;
        disturbances = Disturbance.of(result);
        calm = Disturbance.calm(result);
    }

    boolean isEmpty() {
        return disturbances.isEmpty();
    }

    String names() {
        return disturbances.stream().map(one -> one.fault().name()).distinct().collect(Collectors.joining(" and "));
    }

    /** The timeline without the faults and the recovery from them. */
    Timeline calm() {
        return calm;
    }

    /** Whether every error of this activity from this time on came during a fault or the recovery from it. */
    boolean explainErrors(String activity, double fromSeconds) {
        String series = Names.errors(activity);
        return result.timeline().between(series, fromSeconds, Double.MAX_VALUE).length > 0
                && calm.between(series, fromSeconds, Double.MAX_VALUE).length == 0;
    }

    /** Whether a fault, or the trouble after it, was still on when the load stopped. */
    boolean lastToTheEnd() {
        double end = Phase.endOf(result.measuredPhases());
        return disturbances.stream().anyMatch(one -> one.endSeconds() >= end);
    }

    Optional<String> unrecovered() {
        return disturbances.stream()
                .filter(one -> !one.recovered())
                .map(one -> one.fault().name())
                .findFirst();
    }
}
