package io.openmessaging.benchmark.analysis.choice;

import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.file.TargetSystem;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.planted.Lab;
import io.openmessaging.benchmark.planted.PlantedDriver;
import io.openmessaging.benchmark.planted.PlantedSystem;
import io.openmessaging.benchmark.planted.SteppedWorker;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.run.Runner;
import io.openmessaging.benchmark.run.fleet.Workers;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.study.Layer;
import io.openmessaging.benchmark.study.PlannedRun;
import io.openmessaging.benchmark.study.Planner;
import io.openmessaging.benchmark.study.Study;
import io.openmessaging.benchmark.study.StudyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** A study file's plan, steered by its choice, with each run on a planted system of its own. */
final class PlantedSweep {
    static final String OBJECTIVE = "objectives: [endToEnd.p50Ms < 50]\n";

    private final Path folder;
    private final List<PlannedRun> plan;
    private Function<Placement, List<Check>> added = run -> List.of();

    /** The keys follow those of a study of 50 messages. */
    PlantedSweep(Path folder, String keys) throws IOException {
        this(folder, keys, "id");
    }

    PlantedSweep(Path folder, String keys, String command) throws IOException {
        this.folder = folder;
        Files.writeString(folder.resolve("driver.yaml"), "driverClass: " + PlantedDriver.class.getName());
        Files.writeString(folder.resolve("study.yaml"), """
                drivers: driver.yaml
                workloads: [{messageSize: 100, producerRate: 50, subscriptionsPerTopic: 1, testDuration: 1s, warmupDuration: 0}]
                """ + keys);
        Problems problems = new Problems();
        List<Study.Part> parts = StudyFile.read(InputFile.locate("study.yaml", folder), List.of(), false, problems)
                .parts(Layer.EMPTY, List.of());
        plan = Planner.plan(
                new Study(
                        parts, TargetSystem.of(false, null, null, folder), false, List.of(), true, number -> List.of()),
                command,
                1,
                problems);
        problems.throwErrors();
    }

    static int partitions(Placement run) {
        return Integer.parseInt(run.swept().get("partitionsPerTopic"));
    }

    static void takes(PlantedSystem system, double millis) {
        system.latencyNanos = number -> (long) (millis * 1e6);
    }

    static List<PointOutcome.Standing> standings(Choice choice) {
        return choice.points().stream().map(PointOutcome::standing).toList();
    }

    /** Checks that the planted system cannot cause. */
    PlantedSweep finding(Function<Placement, List<Check>> checks) {
        added = checks;
        return this;
    }

    Choice choose(BiConsumer<Placement, PlantedSystem> planting) throws IOException, InterruptedException {
        List<PlannedRun> waiting = new ArrayList<>(plan);
        List<RunResult> results = new ArrayList<>();
        ChoiceSteering steering = new ChoiceSteering();
        for (Optional<PlannedRun> next = steering.next(waiting, results);
                next.isPresent();
                next = steering.next(waiting, results)) {
            waiting.remove(next.get());
            RunResult run = run(next.get().spec(), planting);
            results.add(run.withChecks(Stream.concat(run.checks().stream(), added.apply(run.placement()).stream())
                    .toList()));
        }
        return Choice.allOf(results).get(0);
    }

    private RunResult run(RunSpec spec, BiConsumer<Placement, PlantedSystem> planting)
            throws IOException, InterruptedException {
        try (Lab lab = new Lab(Files.createTempDirectory(folder, "run"))) {
            planting.accept(spec.placement(), lab.system);
            return new Runner(
                            lab.clock,
                            Workers.split(List.of(new SteppedWorker("worker", lab.clock, false)), false),
                            lab.listener)
                    .run(
                            new RunSpec(
                                    spec.placement(),
                                    spec.resolved(),
                                    lab.system.driverFile(),
                                    spec.labels(),
                                    spec.seed(),
                                    false,
                                    false,
                                    spec.command()),
                            lab.folder);
        }
    }
}
