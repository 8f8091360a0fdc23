package io.openmessaging.benchmark.study;

import io.openmessaging.benchmark.config.Aim;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.Placement;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.file.DriverFile;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.workload.WorkloadFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a study's files once, and resolves each of its runs, in the order to run them. */
public final class Planner {
    private static final int MAX_RUNS = 10_000;

    private final Study study;
    private final String id;
    private final long seed;
    private final Problems problems;
    private final Map<InputFile, Optional<DriverFile>> drivers = new HashMap<>();

    /** One workload of one part. No source stands for the minimal workload. */
    private record Series(Aim aim, String label, @Nullable WorkloadSource source, SweepGrid grid) {}

    private Planner(Study study, String id, long seed, Problems problems) {
        this.study = study;
        this.id = id;
        this.seed = seed;
        this.problems = problems;
    }

    /**
     * Parts and workloads are the outer loops. Within them, see {@link RunOrder}. The plan is whole only if no error was reported.
     *
     * @param id see {@link Placement#study()}
     */
    public static List<PlannedRun> plan(Study study, String id, long seed, Problems problems) {
        return new Planner(study, id, seed, problems).runs();
    }

    private List<PlannedRun> runs() {
        List<Series> all =
                study.parts().stream().flatMap(part -> seriesOf(part).stream()).toList();
        double count =
                all.stream().mapToDouble(series -> series.grid().runCount()).sum();
        if (count > MAX_RUNS) {
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "the plan has %,.0f runs, and the limit is %,d; use fewer values, drivers or repeats",
                    count,
                    MAX_RUNS));
        }
        Map<Series, List<Point>> points = new LinkedHashMap<>();
        all.forEach(series -> points.put(series, series.grid().points()));
        // A driver's own faults are reported even when no workload could be read.
        study.parts().forEach(part -> part.layer().drivers().forEach(this::driver));
        Map<InputFile, String> driverNames = new LinkedHashMap<>();
        points.values().stream()
                .flatMap(List::stream)
                .forEach(point -> driverNames.putIfAbsent(
                        point.driverFile(), point.driver().text("name").orElseThrow()));
        Map<InputFile, String> driverLabels = Labels.tellApart(driverNames);
        List<PlannedRun> runs = new ArrayList<>();
        Map<String, Integer> ofParts = new HashMap<>();
        points.forEach((series, forwards) -> {
            Function<Point, String> systems =
                    point -> system(series, point, Objects.requireNonNull(driverLabels.get(point.driverFile())));
            IdentityHashMap<Point, Aim> aims = aims(series, forwards, systems);
            List<List<Point>> orders = RunOrder.of(forwards, series.grid().rounds());
            for (int repeat = 1; repeat <= orders.size(); repeat++) {
                for (Point laidOut : orders.get(repeat - 1)) {
                    Point point = asSteered(series, laidOut, runs.size() + 1);
                    runs.add(planned(
                            series,
                            point,
                            command(series, laidOut, ofParts.merge(series.aim().part(), 1, Integer::sum)),
                            new Placement(
                                    id,
                                    runs.size() + 1,
                                    systems.apply(point),
                                    series.label(),
                                    point.swept(),
                                    repeat,
                                    aims.getOrDefault(laidOut, series.aim()))));
                }
            }
        });
        return runs;
    }

    /** Of each point of a series that chooses. A goal needs all its points, so an earlier error leaves it out. */
    private IdentityHashMap<Point, Aim> aims(Series series, List<Point> points, Function<Point, String> systems) {
        IdentityHashMap<Point, Aim> aims = new IdentityHashMap<>();
        Choosing choosing = series.grid().layer().choosing();
        if (!choosing.chooses()) {
            choosing.frontier().stream()
                    .limit(1)
                    .forEach(name ->
                            problems.error(name.place(), "a frontier is drawn for a choice; add minimize or maximize"));
        } else if (problems.errorCount() == 0) {
            attempt(() -> GoalReader.read(series.grid(), points, systems)).ifPresent(goal -> {
                for (int i = 0; i < points.size(); i++) {
                    aims.put(
                            points.get(i),
                            series.aim().with(goal.at(i / goal.cases().size())));
                }
            });
        }
        return aims;
    }

    private List<Series> seriesOf(Study.Part part) {
        List<WorkloadSource> sources = part.layer().workloads();
        if (sources.isEmpty()) {
            return List.of(series(part, "minimal", null, WorkloadFile.minimal()));
        }
        Map<InputFile, String> fileLabels = Labels.tellApart(sources.stream()
                .map(WorkloadSource::file)
                .distinct()
                .collect(Collectors.toMap(file -> file, InputFile::stem)));
        String name = part.aim().part();
        Map<String, WorkloadSource> taken = new HashMap<>();
        List<Series> all = new ArrayList<>();
        for (WorkloadSource source : sources) {
            String own = source.inlineName().orElse(Objects.requireNonNull(fileLabels.get(source.file())));
            String label = name.isEmpty() ? own : sources.size() == 1 ? name : name + ", " + own;
            if (taken.putIfAbsent(label, source) != null && source.inline() != null) {
                problems.error(source.inline().place(), "give each inline workload a name of its own");
            }
            attempt(() -> series(part, label, source, source.read(label))).ifPresent(all::add);
        }
        return all;
    }

    private Series series(Study.Part part, String label, @Nullable WorkloadSource source, WorkloadFile file) {
        Layer layer = part.layer().over(Layer.ofSweeps(file.lists(), file.formulas()));
        return new Series(
                part.aim(), label, source, new SweepGrid(file, layer, study.target(), this::driver, problems));
    }

    private Optional<DriverFile> driver(InputFile file) {
        return drivers.computeIfAbsent(file, unread -> attempt(() -> DriverFile.read(file)));
    }

    private <T> Optional<T> attempt(Supplier<T> reading) {
        try {
            return Optional.of(reading.get());
        } catch (BadInputException e) {
            problems.add(e);
            return Optional.empty();
        }
    }

    private static String system(Series series, Point point, String driver) {
        if (point.variant().isEmpty()) {
            return driver;
        }
        return series.grid().layer().drivers().size() == 1 ? point.variant() : driver + ", " + point.variant();
    }

    private Point asSteered(Series series, Point point, int number) {
        List<Assignment> keys = study.steered().apply(number);
        return keys.isEmpty() ? point : series.grid().steered(point, keys).orElse(point);
    }

    private PlannedRun planned(Series series, Point point, List<String> command, Placement placement) {
        Layer layer = series.grid().layer();
        RunSpec spec = new RunSpec(
                placement,
                point.workload(),
                point.driver(),
                layer.labels(),
                seed,
                study.target().embedded(),
                study.keep(),
                command);
        return new PlannedRun(spec, layer.hooks().with(point.commands()), point.values());
    }

    /** It names a study's part, so that a flag which is added to it need not suit the other parts. */
    private List<String> command(Series series, Point point, int inPart) {
        List<String> arguments = new ArrayList<>(study.arguments());
        arguments.addAll(List.of("--seed", Long.toString(seed)));
        if (study.saved()) {
            if (!series.aim().part().isEmpty()) {
                arguments.addAll(List.of("--part", series.aim().part()));
            }
            arguments.addAll(List.of("--only", Integer.toString(inPart)));
            return List.copyOf(arguments);
        }
        if (!point.driverFile().equals(DriverFile.DEFAULT)) {
            arguments.addAll(0, List.of("--drivers", point.driverFile().name()));
        }
        point.swept()
                .forEach((key, value) -> arguments.addAll(List.of("--sweep", key + "=" + value.replace(",", "\\,"))));
        if (!point.variant().isEmpty()) {
            List<Assignment> changes = series.grid().layer().variants().getOrDefault(point.variant(), List.of());
            (changes.isEmpty()
                            ? Stream.of("")
                            : changes.stream().map(change -> ":" + change.key() + "=" + change.value()))
                    .forEach(change -> arguments.addAll(List.of("--variant", point.variant() + change)));
        }
        if (series.source() != null) {
            arguments.add(series.source().file().name());
        }
        return List.copyOf(arguments);
    }
}
