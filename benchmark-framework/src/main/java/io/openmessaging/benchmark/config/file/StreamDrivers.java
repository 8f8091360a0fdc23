package io.openmessaging.benchmark.config.file;

import io.openmessaging.benchmark.config.StreamOverrides;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.secret.HarmlessKeys;
import io.openmessaging.benchmark.loader.InstalledDriver;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.spi.Configurable;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Resolves a driver file for a workload: checked once for each stream, with what the stream changes in it. */
public final class StreamDrivers {
    /** They choose the driver or the system, which a workload leaves to the driver file. */
    private static final List<String> FIXED =
            List.of("name", "driverClass", InstalledDriver.FOLDER.name(), HarmlessKeys.KEY.name(), "embedded");

    private static final String ANY_ADDRESS = "unused.invalid:1";

    private final DriverFile file;
    private final TargetSystem target;
    private final Problems problems;

    public StreamDrivers(DriverFile file, TargetSystem target, Problems problems) {
        this.file = file;
        this.target = target;
        this.problems = problems;
    }

    /**
     * Empty after reporting an error.
     *
     * @param written by the workload's file
     * @param overrides by flags and studies, which win
     * @param workload empty when it is broken, which must not hide the driver's problems
     */
    public Optional<Settings> resolve(
            List<Assignment> written, List<Assignment> overrides, Optional<Workload> workload) {
        int earlierErrors = problems.errorCount();
        Stream.concat(
                        written.stream(),
                        overrides.stream()
                                .filter(one -> one.isForDriver() && one.stream().isPresent()))
                .forEach(this::refuseIfFixed);
        if (problems.errorCount() > earlierErrors) {
            return Optional.empty();
        }
        List<Assignment> general =
                Stream.of(written, overrides).flatMap(StreamDrivers::general).toList();
        Map<String, Workload> streams = workload.map(Workload::streams).orElse(Map.of());
        if (streams.isEmpty()) {
            return file.resolve(general, target, workload.map(Workload::demand).orElse(Demand.MINIMAL), problems);
        }
        Optional<Settings> shared = file.resolveUnused(general, target, problems);
        Map<String, Object> differences = new LinkedHashMap<>();
        shared.ifPresent(base -> streams.forEach((name, stream) -> {
            List<Assignment> own = Stream.of(written, overrides)
                    .flatMap(some -> Stream.concat(general(some), ofStream(some, name)))
                    .toList();
            problems.inStream(
                            name,
                            () -> file.resolve(own, target, stream.demand(), problems)
                                    .map(changed -> difference(base, changed, own)))
                    .filter(difference -> !difference.equals(Settings.EMPTY))
                    .ifPresent(difference -> differences.put(name, difference.asMap()));
        }));
        return shared.filter(base -> problems.errorCount() == earlierErrors)
                .map(base -> differences.isEmpty() ? base : base.with(StreamOverrides.KEY, differences));
    }

    private Settings difference(Settings base, Settings changed, List<Assignment> own) {
        own.stream()
                .filter(override ->
                        override.isForDriver() && base.has(override.path()) && !changed.has(override.path()))
                .forEach(override -> problems.error(
                        override.place(),
                        "a stream cannot remove " + override.path() + " from the driver file; give it a value"));
        Settings difference = StreamOverrides.difference(base, changed);
        if (Drivers.instantiate(base) instanceof Configurable driver && movesAway(driver, base, changed)) {
            problems.error(
                    own.get(own.size() - 1).place(),
                    "a stream cannot have an address of its own, since a run measures and cleans up one system; remove it");
        }
        return difference;
    }

    /** Whether pointing both files at one address takes away some of their difference. */
    private static boolean movesAway(Configurable driver, Settings base, Settings changed) {
        try {
            Settings pointed = driver.withBootstrapServers(base, ANY_ADDRESS);
            Settings overridden = StreamOverrides.layOver(pointed, StreamOverrides.difference(base, changed));
            return !StreamOverrides.difference(driver.withBootstrapServers(overridden, ANY_ADDRESS), overridden)
                    .equals(Settings.EMPTY);
        } catch (BenchmarkException e) {
            // Such a driver does not say which of its keys hold the address.
            return false;
        }
    }

    private void refuseIfFixed(Assignment override) {
        String key = override.withinStream().path().split("\\.", 2)[0];
        if (FIXED.stream().anyMatch(key::equalsIgnoreCase)) {
            problems.error(
                    override.place(),
                    override.stream().map(name -> "stream " + name + ": ").orElse("") + "driver." + key
                            + " holds for the whole run; set it in the driver file, or with --set driver." + key);
        }
    }

    private static Stream<Assignment> general(List<Assignment> overrides) {
        return overrides.stream().filter(override -> override.stream().isEmpty());
    }

    private static Stream<Assignment> ofStream(List<Assignment> overrides, String name) {
        return overrides.stream()
                .filter(override -> override.isForDriver()
                        && override.stream().filter(name::equalsIgnoreCase).isPresent())
                .map(Assignment::withinStream);
    }
}
