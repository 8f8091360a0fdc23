package io.openmessaging.benchmark.planted;

import io.openmessaging.benchmark.config.Aim;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.StreamOverrides;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.result.Phase;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.run.Runner;
import io.openmessaging.benchmark.run.fault.GivenFault;
import io.openmessaging.benchmark.run.fleet.Workers;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.worker.Worker;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The real engine against a planted system, on a stepped clock. */
public final class Lab implements AutoCloseable {
    public final SteppedClock clock = new SteppedClock();
    public final PlantedSystem system = new PlantedSystem(clock);
    public final Path folder;
    public RunListener listener = new RunListener() {};
    public List<GivenFault> commands = List.of();
    /** A {@link FaultyDriver} runs embedded. */
    public Class<? extends PlantedDriver> driver = PlantedDriver.class;

    public int workers = 1;

    /** By stream, what it changes in the driver file. */
    public Map<String, Object> streamOverrides = Map.of();
    /** Probes read the real host, which makes a stepped second cost milliseconds. */
    public boolean probes = true;

    public Lab(Path folder) {
        this.folder = folder;
    }

    /** Each argument is a line of a resolved workload, laid over 500 messages of 100 bytes a second for 10 s. */
    public static RunSpec spec(Settings driver, String... keys) {
        Map<String, Object> workload =
                new LinkedHashMap<>(Map.of("messageSize", 100, "producerRate", 500, "testDuration", "10s"));
        Arrays.stream(keys).forEach(key -> workload.putAll(Settings.parse(key).asMap()));
        return new RunSpec(
                new Placement("study", 1, "planted", "workload", Map.of(), 1, Aim.NONE),
                Workload.of(new Settings(workload), List.of()),
                driver,
                Map.of(),
                1,
                FaultyDriver.class.getName().equals(driver.text("driverClass").orElse("")),
                false,
                List.of());
    }

    public RunResult run(String... keys) throws InterruptedException {
        List<Worker> fleet = IntStream.range(0, workers)
                .<Worker>mapToObj(i -> new SteppedWorker("worker-" + i, clock, probes))
                .toList();
        Settings file = system.driverFile().with("driverClass", driver.getName());
        return new Runner(clock, Workers.split(fleet, false), listener)
                .run(
                        spec(streamOverrides.isEmpty() ? file : file.with(StreamOverrides.KEY, streamOverrides), keys),
                        folder,
                        commands);
    }

    public static Check check(RunResult result, String name) {
        return result.check(name).orElseThrow();
    }

    public static Phase phase(RunResult result, String name) {
        return result.phases().stream()
                .filter(phase -> phase.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public void close() {
        system.close();
    }
}
