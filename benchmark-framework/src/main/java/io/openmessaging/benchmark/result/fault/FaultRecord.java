package io.openmessaging.benchmark.result.fault;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.fault.Proof;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A fault whose time came, or that the run ended too early for. Its figures are in its phase.
 *
 * @param name unique in the run, and the name of its phase. One that precedes the load has no phase.
 * @param proof unknown until the fault is over
 * @param undo the command that undoes it, for as long as that has not run to a good end
 * @param outlastedLoad it was still being carried out when the load stopped, so its phase is only a part of it
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record FaultRecord(
        String name,
        String type,
        Proof proof,
        Map<String, String> facts,
        @Nullable String undo,
        boolean outlastedLoad) {
    /** Events for so long after a command are its doing: a system takes some seconds to miss a server. */
    public static final double NOTICE_SECONDS = 15;

    public FaultRecord(String name, String type, Proof proof, Map<String, String> facts, @Nullable String undo) {
        this(name, type, proof, facts, undo, false);
    }

    private Optional<String> doubt() {
        if (proof.verdict() != Proof.Verdict.HAPPENED) {
            return Optional.of("'" + name + "' was not seen to happen; see the faults check");
        }
        return Optional.of("'" + name + "' was still under way when the load stopped; run longer")
                .filter(why -> outlastedLoad);
    }

    /** Why the run is no evidence that the system takes its faults well. */
    public static Optional<String> doubtIn(RunResult result) {
        return result.faults().stream().flatMap(fault -> fault.doubt().stream()).findFirst();
    }

    public static Optional<FaultRecord> of(RunResult result, Phase fault) {
        return result.faults().stream()
                .filter(record -> record.name.equals(fault.name()))
                .findFirst();
    }

    /** The rest of it had no clients to trouble. */
    public static boolean outlastedLoad(RunResult result, Phase fault) {
        return of(result, fault).filter(record -> record.outlastedLoad).isPresent();
    }

    /** What to tell the user while it has an undo. The text is from a file, so it is only ever shown. */
    public String undoAdvice() {
        return ("the fault '" + name + "' was not undone; unless you have done so, run:\n  " + undo)
                .replaceAll("[\\p{C}&&[^\n\t]]", "?");
    }

    public Optional<Phase> phaseIn(RunResult result) {
        return result.phasesWith(Phase.Trait.FAULT).stream()
                .filter(phase -> phase.name().equals(name))
                .findFirst();
    }
}
