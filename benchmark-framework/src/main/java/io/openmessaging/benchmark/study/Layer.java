package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.Place;
import io.openmessaging.benchmark.config.input.Sweep;
import io.openmessaging.benchmark.config.workload.WorkloadFile;
import io.openmessaging.benchmark.text.Quantities;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one source says of the runs: a study file, a part, a {@code quick} block or the flags. What is null or empty
 * was not given.
 *
 * @param parameters the keys among {@code set} that are names of the study's own
 * @param set in order; later ones win
 */
public record Layer(
        List<InputFile> drivers,
        List<WorkloadSource> workloads,
        Set<String> parameters,
        List<Assignment> set,
        List<Sweep> sweeps,
        Map<String, List<Assignment>> variants,
        Map<String, String> labels,
        @Nullable Integer repeats,
        @Nullable String metric,
        Hooks hooks,
        Choosing choosing) {
    public static final Layer EMPTY = ofSweeps(List.of(), List.of());

    public Layer {
        for (Sweep sweep : sweeps) {
            if (Stream.concat(set.stream().map(Assignment::key), sweeps.stream().map(Sweep::key))
                            .filter(sweep.key()::equalsIgnoreCase)
                            .count()
                    > (isAmong(parameters, sweep.key()) ? 2 : 1)) {
                throw new BadInputException(sweep.place() + ": " + sweep.key() + " is given twice; keep one");
            }
        }
    }

    static Layer ofSweeps(List<Sweep> sweeps, List<Assignment> set) {
        return new Layer(
                List.of(), List.of(), Set.of(), set, sweeps, Map.of(), Map.of(), null, null, Hooks.NONE, Choosing.NONE);
    }

    /** Values, sweeps and labels merge key by key, and all else is replaced whole. */
    public Layer over(Layer earlier) {
        List<String> keys = Stream.concat(
                        set.stream().map(Assignment::key), sweeps.stream().map(Sweep::key))
                .toList();
        Predicate<String> stays = old -> keys.stream().noneMatch(key -> WorkloadFile.replaces(key, old));
        Map<String, String> allLabels = new LinkedHashMap<>(earlier.labels);
        allLabels.putAll(labels);
        return new Layer(
                drivers.isEmpty() ? earlier.drivers : drivers,
                workloads.isEmpty() ? earlier.workloads : workloads,
                Stream.concat(earlier.parameters.stream(), parameters.stream()).collect(Collectors.toSet()),
                Stream.concat(earlier.set.stream().filter(old -> stays.test(old.key())), set.stream())
                        .toList(),
                Stream.concat(earlier.sweeps.stream().filter(old -> stays.test(old.key())), sweeps.stream())
                        .toList(),
                variants.isEmpty() ? earlier.variants : variants,
                allLabels,
                repeats == null ? earlier.repeats : repeats,
                metric == null ? earlier.metric : metric,
                hooks.over(earlier.hooks),
                choosing.over(earlier.choosing));
    }

    /** With these drivers, if it names none. */
    public Layer orDrivers(List<InputFile> others) {
        return drivers.isEmpty()
                ? new Layer(
                        others, workloads, parameters, set, sweeps, variants, labels, repeats, metric, hooks, choosing)
                : this;
    }

    Layer withVariants(Map<String, List<Assignment>> others) {
        return new Layer(drivers, workloads, parameters, set, sweeps, others, labels, repeats, metric, hooks, choosing);
    }

    /** Reads a number of repeats. */
    public static int repeats(String text, Place place) {
        try {
            long count = Quantities.integer(text);
            if (count < 1) {
                throw new IllegalArgumentException("write 1 or more");
            }
            return (int) Math.min(count, Integer.MAX_VALUE);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(place + ": repeats: " + e.getMessage());
        }
    }

    static boolean isAmong(Collection<String> names, String key) {
        return names.stream().anyMatch(key::equalsIgnoreCase);
    }
}
