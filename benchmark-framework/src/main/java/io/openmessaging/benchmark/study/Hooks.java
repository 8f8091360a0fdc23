package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.FaultTypes;
import io.openmessaging.benchmark.config.input.Place;
import io.openmessaging.benchmark.spi.Fault;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.Quantities;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The user's commands around each run. What is null or empty was not given.
 *
 * @param timeout how long each may take
 * @param flagFolder where the commands of flags start
 * @param studyFolder where those of the study file start
 */
public record Hooks(
        @Nullable Hook beforeEach,
        List<Timed> at,
        @Nullable Duration timeout,
        @Nullable Path flagFolder,
        @Nullable Path studyFolder) {
    public static final Hooks NONE = new Hooks(null, List.of(), null, null, null);
    private static final Duration USUAL_TIMEOUT = Duration.ofMinutes(10);

    /** A shell command, and the folder that it starts in. */
    public record Hook(String command, Path folder) {}

    /**
     * A fault of the type {@code command}, with its texts as they were written.
     *
     * @param log the file in the run's folder that takes its output
     */
    public record Timed(Fault fault, Path folder, String log, Place place) {
        /** The short form: a time and a command. */
        public static Timed of(String time, Hook hook, Place place) {
            if (hook.command().isBlank()) {
                throw new BadInputException(place + ": the command is missing");
            }
            String at = Quantities.format(duration(time, place));
            Settings entry = new Settings(Map.of(
                    "type",
                    FaultTypes.COMMAND.name(),
                    "name",
                    "at " + at,
                    "at",
                    at,
                    FaultTypes.RUN.name(),
                    hook.command()));
            return new Timed(Fault.of(entry), hook.folder(), "at-" + at + ".log", place);
        }

        public String name() {
            return fault.name();
        }

        public Hook run() {
            return new Hook(fault.entry().find(FaultTypes.RUN).orElseThrow(), folder);
        }

        public Optional<Hook> undo() {
            return fault.entry()
                    .find(FaultTypes.UNDO)
                    .filter(text -> !text.isBlank())
                    .map(text -> new Hook(text, folder));
        }
    }

    public Hooks {
        Set<String> names = new HashSet<>();
        for (Timed timed : at) {
            if (timed.fault().entry().has("name") && !names.add(timed.name())) {
                throw new BadInputException(timed.place() + ": another command has this time; join the two with &&");
            }
        }
    }

    public static Duration duration(String text, Place place) {
        try {
            Duration duration = Quantities.duration(text);
            if (duration.isNegative() || duration.toDays() > 366) {
                throw new IllegalArgumentException("write a time from 0 to 366d");
            }
            return duration;
        } catch (IllegalArgumentException e) {
            throw new BadInputException(place + ": " + e.getMessage());
        }
    }

    Hooks over(Hooks earlier) {
        return new Hooks(
                beforeEach == null ? earlier.beforeEach : beforeEach.command().isBlank() ? null : beforeEach,
                at.isEmpty() ? earlier.at : at,
                timeout == null ? earlier.timeout : timeout,
                flagFolder == null ? earlier.flagFolder : flagFolder,
                studyFolder == null ? earlier.studyFolder : studyFolder);
    }

    Hooks with(List<Timed> more) {
        return new Hooks(
                beforeEach, Stream.concat(at.stream(), more.stream()).toList(), timeout, flagFolder, studyFolder);
    }

    boolean isEmpty() {
        return beforeEach == null && at.isEmpty();
    }

    public Duration limit() {
        return Objects.requireNonNullElse(timeout, USUAL_TIMEOUT);
    }
}
