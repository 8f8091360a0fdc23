package io.openmessaging.benchmark.result.fault;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.fault.Proof;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A fault that was begun. Its figures are in its phase.
 *
 * @param name unique in the run, and the name of its phase. One that precedes the load has no phase.
 * @param proof unknown until the fault is over
 * @param undo the command that undoes it, for as long as that has not run to a good end
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record FaultRecord(
        String name,
        String type,
        Proof proof,
        Map<String, String> facts,
        @Nullable String undo) {
    public Optional<Phase> phaseIn(RunResult result) {
        return result.phasesWith(Phase.Trait.FAULT).stream()
                .filter(phase -> phase.name().equals(name))
                .findFirst();
    }
}
