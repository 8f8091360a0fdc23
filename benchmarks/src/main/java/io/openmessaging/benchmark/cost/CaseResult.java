package io.openmessaging.benchmark.cost;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/**
 * What is known of one case. It grows as the case goes, and is saved after each round.
 *
 * @param turns of the tools that have not failed, in the order of the rounds
 * @param batches what each tool wrote, or read
 */
record CaseResult(
        Map<Tool, List<Turn>> turns,
        Map<Tool, StoredBatches> batches,
        Map<Tool, String> versions,
        List<String> failures) {
    /** The work leaves out the JIT compiler's threads. */
    record Turn(long messages, long workNanos, long compilerNanos, long wallNanos) {}

    static CaseResult empty() {
        return new CaseResult(new TreeMap<>(), new TreeMap<>(), new TreeMap<>(), new ArrayList<>());
    }

    /** Only the failures stay, since a client that fails now and then must be known to. */
    CaseResult forAnotherTry() {
        CaseResult next = empty();
        failures.forEach(cause -> next.failures.add("at first " + cause));
        return next;
    }

    List<Turn> of(Tool tool) {
        return turns.getOrDefault(tool, List.of());
    }

    long sum(Tool tool, ToLongFunction<Turn> part) {
        return of(tool).stream().mapToLong(part).sum();
    }

    double nanosPerMessage(Tool tool) {
        return (double) sum(tool, Turn::workNanos) / sum(tool, Turn::messages);
    }

    Optional<CostRatio> ratio(Tool over, Tool under) {
        return CostRatio.of(of(over), of(under));
    }

    /** The widest interval of the ratios that are judged; 0 without any. */
    double widestMargin() {
        List<Optional<CostRatio>> ratios = new ArrayList<>(List.of(ratio(Tool.STANDARD, Tool.BARE)));
        Tool.PEERS.forEach(peer -> ratios.add(ratio(peer, Tool.WIRE)));
        return ratios.stream()
                .flatMap(Optional::stream)
                .mapToDouble(CostRatio::margin)
                .max()
                .orElse(0);
    }
}
