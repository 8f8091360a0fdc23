package io.openmessaging.benchmark.run.recording;

import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.fault.FaultRecord;
import io.openmessaging.benchmark.spi.fault.SystemEvent;
import java.util.List;
import java.util.Map;

/**
 * All that is known of a run's faults so far.
 *
 * @param figures what actions reported, by the fault's name
 */
public record FaultLog(List<FaultRecord> faults, Map<String, Map<String, Double>> figures, List<SystemEvent> events) {
    static final FaultLog EMPTY = new FaultLog(List.of(), Map.of(), List.of());

    List<Phase> addFiguresTo(List<Phase> phases) {
        return phases.stream().map(this::withFigures).toList();
    }

    private Phase withFigures(Phase phase) {
        Phase all = phase;
        if (phase.is(Phase.Trait.FAULT)) {
            for (Map.Entry<String, Double> figure :
                    figures.getOrDefault(phase.name(), Map.of()).entrySet()) {
                all = all.withFigure(figure.getKey(), figure.getValue());
            }
        }
        return all;
    }
}
