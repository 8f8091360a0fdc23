package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.input.Place;
import io.openmessaging.benchmark.text.Quantities;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The user's commands around each run. What is null or empty was not given.
 *
 * @param timeout how long each may take
 */
public record Hooks(
        @Nullable Hook beforeEach, List<Timed> at, @Nullable Duration timeout) {
    public static final Hooks NONE = new Hooks(null, List.of(), null);
    private static final Duration USUAL_TIMEOUT = Duration.ofMinutes(10);

    /** A shell command, and the folder that it starts in. */
    public record Hook(String command, Path folder) {}

    /** A command at a time after the start of the measured time. */
    public record Timed(Duration time, Hook hook, Place place) {
        public static Timed of(String time, Hook hook, Place place) {
            if (hook.command().isBlank()) {
                throw new BadInputException(place + ": the command is missing");
            }
            return new Timed(duration(time, place), hook, place);
        }

        public String name() {
            return "at " + Quantities.format(time);
        }
    }

    public Hooks {
        Set<Duration> times = new HashSet<>();
        for (Timed timed : at) {
            if (!times.add(timed.time())) {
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
                timeout == null ? earlier.timeout : timeout);
    }

    boolean isEmpty() {
        return beforeEach == null && at.isEmpty();
    }

    public Duration limit() {
        return Objects.requireNonNullElse(timeout, USUAL_TIMEOUT);
    }
}
