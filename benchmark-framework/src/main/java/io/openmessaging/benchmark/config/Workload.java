package io.openmessaging.benchmark.config;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A resolved workload of any kind, parsed once for all the runs that use it.
 *
 * @param keys with defaults and overrides applied, as {@code --dry-run} prints them
 * @param payloads the content of the payload file; empty when payloads are generated
 * @param operations empty for a workload of messages
 * @param streams each as a workload by itself, in the order written. With any, the other parts are only their sum.
 */
public record Workload(
        @JsonValue Settings keys,
        List<byte[]> payloads,
        MessagingWorkload messaging,
        Optional<OperationsWorkload> operations,
        Demand demand,
        Map<String, Workload> streams) {
    /** A result saves only the keys. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Workload saved(Settings keys) {
        return of(keys, List.of());
    }

    public static Workload of(Settings keys, List<byte[]> payloads) {
        if (keys.has(StreamKeys.STREAMS)) {
            return ofStreams(keys, stream -> payloads);
        }
        Optional<OperationsWorkload> operations = OperationsWorkload.of(keys);
        MessagingWorkload messaging = MessagingWorkload.of(keys);
        return new Workload(
                keys,
                payloads,
                messaging,
                operations,
                operations.isPresent() ? Demand.ofOperations(keys) : messaging.demand(payloads),
                Map.of());
    }

    public static Workload ofStreams(Settings keys, Function<String, List<byte[]>> payloads) {
        Map<String, Workload> streams = new LinkedHashMap<>();
        keys.section(StreamKeys.STREAMS)
                .asMap()
                .keySet()
                .forEach(name -> streams.put(name, of(StreamKeys.ofStream(keys, name), payloads.apply(name))));
        return new Workload(
                keys,
                streams.values().stream()
                        .flatMap(stream -> stream.payloads.stream())
                        .toList(),
                MessagingWorkload.of(StreamKeys.sumOf(keys, streams.values())),
                Optional.empty(),
                streams.values().stream()
                        .map(Workload::demand)
                        .reduce(Demand::plus)
                        .orElse(Demand.MINIMAL),
                Collections.unmodifiableMap(streams));
    }

    /** Present for one of a workload's streams. */
    public Optional<String> streamName() {
        return keys.text(StreamKeys.OWN_NAME);
    }

    /** Its own, and then each stream's as a bound on {@code FIGURE@stream}. */
    public List<Objective> objectives() {
        List<Objective> all = new ArrayList<>(Objective.allIn(keys));
        streams.forEach((name, stream) -> stream.objectives().forEach(own -> all.add(own.within(name))));
        return all.stream().distinct().toList();
    }

    /** A stream's share of the rate that is asked for. */
    public double shareOf(String stream) {
        double written = messaging.pacing().scale().writtenRate();
        return StreamKeys.weight(Objects.requireNonNull(streams.get(stream)).messaging)
                / (written > 0 ? written : streams.size());
    }

    /** How many times a message is read, on average. */
    public double readsPerMessage() {
        return streams.isEmpty()
                ? messaging.readingSubscriptions()
                : streams.entrySet().stream()
                        .mapToDouble(stream ->
                                shareOf(stream.getKey()) * stream.getValue().readsPerMessage())
                        .sum();
    }

    /** Those that the workload names and the run creates. */
    public List<String> newTopics() {
        return Stream.concat(Stream.of(this), streams.values().stream())
                .flatMap(part -> part.keys.get(MessagingKeys.NEW_TOPICS).stream())
                .toList();
    }
}
