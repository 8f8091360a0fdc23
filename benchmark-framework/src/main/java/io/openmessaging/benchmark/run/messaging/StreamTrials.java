package io.openmessaging.benchmark.run.messaging;

import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.metrics.Tally;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One rate, judged by a {@link Trial} of each stream's share of it. It holds when all of them do. */
final class StreamTrials {
    /** Without streams, the one trial has an empty name. */
    private final Map<String, Trial> trials = new LinkedHashMap<>();

    private final Set<String> undecided = new LinkedHashSet<>();
    private Trial.Outcome outcome = Trial.Outcome.HELD;
    private String failed = "";

    StreamTrials(Workload workload, double rate, double latencySeconds, int judgedSeconds) {
        // Every stream must live through the bursts of the others.
        int cycle = workload.messaging().arrivals().cycleSeconds();
        int seconds = ((judgedSeconds - 1) / cycle + 1) * cycle;
        (workload.streams().isEmpty() ? Map.of("", workload) : workload.streams())
                .forEach((name, stream) -> trials.put(
                        name,
                        new Trial(
                                name.isEmpty() ? rate : rate * workload.shareOf(name),
                                stream.messaging().readingSubscriptions(),
                                latencySeconds,
                                seconds,
                                stream.messaging().arrivals().cycleSeconds())));
        undecided.addAll(trials.keySet());
    }

    int fillSeconds() {
        return trials.values().stream().mapToInt(Trial::fillSeconds).max().orElseThrow();
    }

    int longestSeconds() {
        return trials.values().stream().mapToInt(Trial::longestSeconds).max().orElseThrow();
    }

    /** Takes the next second, summed by stream. Each trial keeps its first verdict, which ends a cycle of its bursts. */
    void add(Tally second) {
        trials.forEach((name, trial) -> {
            if (undecided.contains(name)) {
                trial.add(second.streams().getOrDefault(name, second).metrics());
                trial.outcome().ifPresent(own -> decide(name, own));
            }
        });
    }

    private void decide(String stream, Trial.Outcome own) {
        undecided.remove(stream);
        if (outcome == Trial.Outcome.HELD && own != outcome) {
            outcome = own;
            failed = stream;
        }
    }

    /** Empty while it must go on. */
    Optional<Trial.Outcome> outcome() {
        return outcome != Trial.Outcome.HELD || undecided.isEmpty() ? Optional.of(outcome) : Optional.empty();
    }

    /** To follow the outcome's words: the first stream that gave way, if one did. */
    String where() {
        return failed.isEmpty() ? "" : " in " + failed;
    }
}
