package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.FaultTypes;
import io.openmessaging.benchmark.config.MessagingKeys;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.Place;
import io.openmessaging.benchmark.config.secret.Secrets;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A workload's faults that are commands, taken apart. A workload is shown, saved and sent to workers, so it
 * keeps only fingerprints of their texts, and nothing that is read back from a result can run.
 */
record CommandFaults(Workload workload, List<Hooks.Timed> commands) {
    static final String KEY = MessagingKeys.FAULTS.name();

    /** @param given what gave the faults, unless they are in a workload that is written inside the study file */
    static CommandFaults of(Workload whole, Optional<Assignment> given, Hooks hooks) {
        List<Fault> faults = whole.messaging().faults();
        if (faults.stream().noneMatch(FaultTypes::isCommand)) {
            return new CommandFaults(whole, List.of());
        }
        Place place = given.map(Assignment::place).orElse(Place.of(KEY));
        Path folder = Objects.requireNonNull(place.isFlag() ? hooks.flagFolder() : hooks.studyFolder());
        Settings keys = whole.keys()
                .with(
                        KEY,
                        faults.stream()
                                .map(fault -> hidden(fault.entry()).asMap())
                                .toList());
        return new CommandFaults(
                whole.streams().isEmpty()
                        ? Workload.of(keys, whole.payloads())
                        : Workload.ofStreams(
                                keys,
                                name -> Objects.requireNonNull(whole.streams().get(name))
                                        .payloads()),
                faults.stream()
                        .filter(FaultTypes::isCommand)
                        .map(fault -> new Hooks.Timed(
                                fault, folder, "fault-" + fault.name().replaceAll("[^\\w.-]+", "-") + ".log", place))
                        .toList());
    }

    private static Settings hidden(Settings entry) {
        Settings shown = entry;
        for (Key key : FaultTypes.COMMAND.keys()) {
            Optional<String> text = entry.text(key.name());
            shown = text.isPresent() ? shown.with(key.name(), Secrets.maskText("", text.get())) : shown;
        }
        return shown;
    }

    /** By what is written, before anything is resolved. Commands may use names that nothing else does. */
    static boolean mayBeIn(Layer layer) {
        Stream<Assignment> given = Stream.concat(
                layer.set().stream(),
                Stream.of(layer.variants(), layer.choosing().cases())
                        .flatMap(named -> named.values().stream())
                        .flatMap(List::stream));
        return Stream.concat(
                        given.filter(set -> set.key().equalsIgnoreCase(KEY)).map(Assignment::node),
                        layer.workloads().stream()
                                .flatMap(source -> Stream.ofNullable(source.inline()))
                                .flatMap(inline -> inline.find(KEY).stream()))
                .anyMatch(faults -> FaultTypes.mayHoldCommand(String.valueOf(faults.plain())));
    }
}
