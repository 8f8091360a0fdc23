package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.Assignment;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.DriverFile;
import io.openmessaging.benchmark.config.InputFile;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.Problems;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.Secrets;
import io.openmessaging.benchmark.config.Workload;
import io.openmessaging.benchmark.config.WorkloadFile;
import io.openmessaging.benchmark.spi.Demand;
import io.openmessaging.benchmark.spi.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a study's files once, and resolves each of its runs, in the order to run them. */
public final class Planner {
    private final Study study;
    private final Problems problems;
    private final String id = UUID.randomUUID().toString();
    private final Map<InputFile, Optional<DriverFile>> drivers = new HashMap<>();
    private final Map<InputFile, Optional<WorkloadFile>> workloads = new HashMap<>();

    /** One combination of files and overrides, resolved. No workload file stands for the minimal workload. */
    private record Point(
            InputFile driverFile,
            @Nullable InputFile workloadFile,
            List<Assignment> overrides,
            Settings driver,
            Workload workload) {}

    private Planner(Study study, Problems problems) {
        this.study = study;
        this.problems = problems;
    }

    /** As in OMB, workloads are the outer loop, sorted by name. The plan is whole only if no error was reported. */
    public static List<RunSpec> plan(Study study, Problems problems) {
        return new Planner(study, problems).runs();
    }

    private List<RunSpec> runs() {
        List<Point> points = new ArrayList<>();
        List<InputFile> sorted = study.workloads().stream()
                .sorted(Comparator.comparing(InputFile::stem))
                .toList();
        for (InputFile workload : sorted.isEmpty() ? Collections.<InputFile>singletonList(null) : sorted) {
            for (InputFile driver : study.drivers()) {
                resolve(driver, workload, study.overrides()).ifPresent(points::add);
            }
        }
        Map<InputFile, String> driverNames = new LinkedHashMap<>();
        points.forEach(point ->
                driverNames.put(point.driverFile(), point.driver().text("name").orElseThrow()));
        Map<InputFile, String> variants = Labels.tellApart(driverNames);
        Map<InputFile, String> workloadNames =
                Labels.tellApart(sorted.stream().distinct().collect(Collectors.toMap(file -> file, InputFile::stem)));
        List<RunSpec> runs = new ArrayList<>();
        for (Point point : points) {
            String workload = workloadNames.getOrDefault(point.workloadFile(), "minimal");
            String variant = Objects.requireNonNull(variants.get(point.driverFile()));
            runs.add(spec(point, new Placement(id, runs.size() + 1, variant, workload, Map.of(), 1)));
        }
        return runs;
    }

    private Optional<Point> resolve(
            InputFile driverFile, @Nullable InputFile workloadFile, List<Assignment> overrides) {
        Optional<Workload> workload = (workloadFile == null
                        ? Optional.of(WorkloadFile.minimal())
                        : workloads.computeIfAbsent(workloadFile, file -> read(file, WorkloadFile::read)))
                .flatMap(file -> file.resolve(overrides, problems));
        // A broken workload must not hide the driver's problems.
        Demand demand = workload.map(Workload::demand).orElse(Demand.MINIMAL);
        return drivers.computeIfAbsent(driverFile, file -> read(file, DriverFile::read))
                .flatMap(file -> file.resolve(overrides, study.target(), demand, problems))
                .flatMap(driver -> workload.map(load -> new Point(driverFile, workloadFile, overrides, driver, load)));
    }

    private <T> Optional<T> read(InputFile file, Function<InputFile, T> reader) {
        try {
            return Optional.of(reader.apply(file));
        } catch (BadInputException e) {
            problems.add(e);
            return Optional.empty();
        }
    }

    private RunSpec spec(Point point, Placement placement) {
        return new RunSpec(
                placement,
                point.workload().keys(),
                point.workload().payloads(),
                point.driver(),
                study.labels(),
                study.seed(),
                study.target().embedded(),
                study.keep(),
                command(point));
    }

    private List<String> command(Point point) {
        List<String> arguments =
                new ArrayList<>(List.of("--drivers", point.driverFile().name()));
        String servers = study.target().bootstrapServers();
        if (servers != null) {
            arguments.addAll(List.of("--bootstrap-servers", Secrets.maskInline(servers)));
        }
        if (study.target().embedded()) {
            arguments.add("--embedded");
        }
        if (study.keep()) {
            arguments.add("--keep");
        }
        point.overrides().forEach(override -> arguments.addAll(List.of("--set", override.toString())));
        study.labels().forEach((key, value) -> arguments.addAll(List.of("--label", key + "=" + value)));
        arguments.addAll(List.of("--seed", Long.toString(study.seed())));
        if (point.workloadFile() != null) {
            arguments.add(point.workloadFile().name());
        }
        return List.copyOf(arguments);
    }
}
