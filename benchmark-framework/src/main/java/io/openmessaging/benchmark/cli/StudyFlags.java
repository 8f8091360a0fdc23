package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.Parameters;
import io.openmessaging.benchmark.config.Aim;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.Goal;
import io.openmessaging.benchmark.config.file.CommandConfig;
import io.openmessaging.benchmark.config.file.TargetSystem;
import io.openmessaging.benchmark.config.input.Assignment;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.Place;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.input.Sweep;
import io.openmessaging.benchmark.config.objective.Objective;
import io.openmessaging.benchmark.config.value.Price;
import io.openmessaging.benchmark.report.terminal.Logging;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.study.Layer;
import io.openmessaging.benchmark.study.PlannedRun;
import io.openmessaging.benchmark.study.Planner;
import io.openmessaging.benchmark.study.SavedPlan;
import io.openmessaging.benchmark.study.Study;
import io.openmessaging.benchmark.study.WorkloadSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The flags that say what to run, for each command that plans runs. */
@Parameters(separators = "=")
final class StudyFlags {
    @Parameter(
            names = {"-d", "--drivers"},
            placeholder = "FILES",
            description = "Driver files, joined by commas. Repeatable.")
    private List<String> drivers = new ArrayList<>();

    @Parameter(
            names = "--embedded",
            description = "Start what each driver needs on loopback, in place of its addresses and credentials.")
    private boolean embedded;

    @Parameter(names = "--bootstrap-servers", placeholder = "LIST", description = "Use this cluster, for every driver.")
    private @Nullable String bootstrapServers;

    @Parameter(
            names = CommandConfig.FLAG,
            placeholder = "FILE",
            description =
                    "A `client.properties` for every client. With it or `--bootstrap-servers`, `--drivers` may be left out.")
    private @Nullable String commandConfig;

    private @Nullable TargetSystem target;

    @Parameter(
            names = "--set",
            placeholder = "KEY=VALUE",
            splitter = FlagParser.Unsplit.class,
            description = "Override a workload key, or a driver key after `driver.`. Repeatable.")
    private List<String> assignments = new ArrayList<>();

    @Parameter(
            names = "--sweep",
            placeholder = "KEY=A,B,C",
            splitter = FlagParser.Unsplit.class,
            description = "One run for each value of a key that `--set` takes. Repeatable; sweeps multiply.")
    private List<String> sweeps = new ArrayList<>();

    @Parameter(
            names = "--variant",
            placeholder = "NAME[:KEY=VALUE]",
            splitter = FlagParser.Unsplit.class,
            description = "A named side of the comparison, and a key that it sets. Repeatable.")
    private List<String> variants = new ArrayList<>();

    @Parameter(
            names = "--objective",
            placeholder = "BOUND",
            splitter = FlagParser.Unsplit.class,
            description =
                    "A bound on a figure, such as `'endToEnd.p99Ms < 50'`, beside those in the files. Repeatable.")
    private List<String> objectives = new ArrayList<>();

    @Parameter(names = "--duration", placeholder = "TIME", description = "Override the measured time, such as `20s`.")
    private @Nullable String duration;

    @Parameter(
            names = "--warmup",
            placeholder = "TIME",
            description = "Override the warm-up: `auto` runs until steady, and 0 skips it.")
    private @Nullable String warmup;

    @Parameter(
            names = "--label",
            placeholder = "KEY=VALUE",
            splitter = FlagParser.Unsplit.class,
            description = "Store a label with each result. Repeatable.")
    private List<String> labels = new ArrayList<>();

    @Parameter(
            names = "--seed",
            placeholder = "N",
            description = "The seed of generated payloads and keys. Default: a new one, stored with the result.")
    private @Nullable Long seed;

    @Parameter(
            names = "--price-per-hour",
            placeholder = "PRICE",
            description = "What an hour of the system costs, for `millionMessagesPerCent` and `costPerTiB`.")
    private @Nullable String pricePerHour;

    @Parameter(names = "--keep", description = "Leave each run's topics and groups in place.")
    private boolean keep;

    @Parameter(
            names = "--strict",
            description = "Count a check's warning as a failure, and with `--dry-run` a warning about the input.")
    private boolean strict;

    @Parameter(
            names = SavedSpec.AS_STEERED,
            placeholder = "KEY=VALUE",
            splitter = FlagParser.Unsplit.class,
            description = "Set a key over all sweeps and variants, to repeat a steered run. Repeatable.")
    private List<String> asSteered = new ArrayList<>();

    private IntPredicate wanted = number -> true;

    /** The others are planned only for their numbers. */
    void wantOnly(int run) {
        wanted = number -> number == run;
    }

    boolean strict() {
        return strict;
    }

    TargetSystem target(Path folder) {
        if (target == null) {
            target = TargetSystem.of(embedded, bootstrapServers, commandConfig, folder);
        }
        return target;
    }

    /** For the command that repeats a run of a study, whose file may have given the flag its value. */
    List<String> commandConfigFlag() {
        return commandConfig == null ? List.of() : List.of(CommandConfig.FLAG, commandConfig);
    }

    /**
     * Every workload with every driver, in OMB's order.
     *
     * @param series what the flags of {@link SeriesFlags} say
     */
    List<PlannedRun> plan(
            List<String> workloads, Layer series, FlagParser given, Optional<SavedPlan> resumed, Shell shell) {
        Problems problems = new Problems();
        Layer layer = layer(workloads, series, shell.folder(), problems)
                .orDrivers(target(shell.folder()).defaultDrivers());
        if (layer.drivers().isEmpty()) {
            throw new BadInputException(
                    "no driver is named; add --embedded, --bootstrap-servers HOST:PORT or --drivers FILE;"
                            + " the driver-* folders of the installation hold ready ones");
        }
        Aim aim = Aim.of(Objects.toString(layer.metric(), ""));
        List<String> arguments =
                given.toRepeat("--drivers", "--sweep", "--variant", "--repeats", "--minimize", "--maximize");
        return plan(List.of(new Study.Part(aim, layer)), given, arguments, false, resumed, problems, shell);
    }

    /** Every run, validated. Prints the warnings, and throws all the errors at once. See {@link Study}. */
    List<PlannedRun> plan(
            List<Study.Part> parts,
            FlagParser given,
            List<String> arguments,
            boolean saved,
            Optional<SavedPlan> resumed,
            Problems problems,
            Shell shell) {
        parts.forEach(part -> MetricFlag.refuseMisspelling(part.aim().metric()));
        parts.forEach(part -> part.aim().figures().forEach(MetricFlag::refuseMisspelling));
        if (!embedded) {
            parts.forEach(part -> refuseEmbeddedKeys(part.layer(), problems));
        }
        if (embedded && keep) {
            problems.warning(
                    Place.of("--keep"),
                    "nothing can be kept, since embedded services take their data with them;"
                            + " leave it out, or use a system of your own in place of --embedded");
        }
        List<Assignment> steered = parse(SavedSpec.AS_STEERED, asSteered, problems);
        List<PlannedRun> plan = Planner.plan(
                new Study(
                        parts,
                        target(shell.folder()),
                        keep,
                        arguments,
                        saved,
                        number -> wanted.test(number) ? steered : List.of()),
                resumed.map(SavedPlan::id).orElse(UUID.randomUUID().toString()),
                Optional.ofNullable(seed)
                        .or(() -> resumed.map(SavedPlan::seed))
                        .orElse(ThreadLocalRandom.current().nextLong(Integer.MAX_VALUE)),
                problems);
        problems.warnings().forEach(shell::warning);
        problems.throwErrors();
        plan.stream()
                .flatMap(run -> Stream.ofNullable(run.spec().placement().aim().goal()))
                .flatMap(goal -> Stream.concat(
                        goal.figures().stream().map(Goal.Criterion::name),
                        goal.frontier().stream().map(Goal.Figure::name)))
                .distinct()
                .forEach(MetricFlag::refuseMisspelling);
        if (strict && given.isGiven("--dry-run") && !problems.warnings().isEmpty()) {
            throw new BadInputException("--strict: the input has warnings; mend them, or leave out --strict");
        }
        plan.stream().map(run -> run.spec().driver()).distinct().forEach(Logging::hideSecretsOf);
        return plan;
    }

    /** A study file's own {@code set} may hold them, as a driver file may, for the times that it is run embedded. */
    private static void refuseEmbeddedKeys(Layer layer, Problems problems) {
        Stream<Assignment> typed =
                layer.set().stream().filter(set -> set.place().line() == 0);
        Stream<Assignment> varied = Stream.concat(
                layer.sweeps().stream().map(sweep -> sweep.values().get(0)),
                Stream.of(layer.variants(), layer.choosing().cases())
                        .flatMap(named -> named.values().stream())
                        .flatMap(List::stream));
        // A command is told only of the keys that vary.
        (layer.hooks().beforeEach() == null ? Stream.concat(typed, varied) : typed)
                .filter(set -> set.key().matches("(?i)driver\\.embedded(\\..*)?"))
                .forEach(set -> problems.error(
                        set.place(),
                        set.key() + " changes nothing here; add --embedded, or give it with --sweep or --variant"
                                + " to a --before-each that applies it"));
    }

    Layer layer(List<String> workloads, Layer series, Path folder, Problems problems) {
        List<Assignment> overrides = parse("--set", assignments, problems);
        objectives.forEach(text -> overrides.add(new Assignment(Objective.ADDED, text, Place.of("--objective"))));
        if (duration != null) {
            overrides.add(new Assignment("testDuration", duration, Place.of("--duration")));
        }
        if (warmup != null) {
            overrides.add(new Assignment("warmupDuration", warmup, Place.of("--warmup")));
        }
        if (pricePerHour != null) {
            overrides.add(new Assignment(Price.KEY, pricePerHour, Place.of("--price-per-hour")));
        }
        Map<String, String> labelValues = new LinkedHashMap<>();
        parse("--label", labels, problems).forEach(label -> labelValues.put(label.key(), label.value()));
        return new Layer(
                locate(drivers, folder),
                locate(workloads, folder).stream()
                        .sorted(Comparator.comparing(InputFile::stem))
                        .map(WorkloadSource::of)
                        .toList(),
                Set.of(),
                overrides,
                parse("--sweep", sweeps, problems).stream().map(Sweep::parse).toList(),
                variants(problems),
                labelValues,
                series.repeats(),
                series.metric(),
                series.hooks(),
                series.choosing());
    }

    private Map<String, List<Assignment>> variants(Problems problems) {
        Map<String, List<Assignment>> named = new LinkedHashMap<>();
        for (String text : variants) {
            List<String> parts = List.of(text.split(":", 2));
            if (parts.get(0).isBlank() || parts.get(0).contains("=")) {
                throw new BadInputException("--variant: write NAME:KEY=VALUE, or NAME for one that changes nothing");
            }
            named.computeIfAbsent(parts.get(0).strip(), name -> new ArrayList<>())
                    .addAll(parse("--variant", parts.subList(1, parts.size()), problems));
        }
        return named;
    }

    private static List<InputFile> locate(List<String> names, Path folder) {
        return names.stream()
                .filter(name -> !name.isBlank())
                .map(name -> InputFile.locate(name.strip(), folder))
                .toList();
    }

    private static List<Assignment> parse(String flag, List<String> texts, Problems problems) {
        List<Assignment> parsed = new ArrayList<>();
        for (String text : texts) {
            try {
                parsed.add(Assignment.parse(flag, text));
            } catch (BadInputException e) {
                problems.add(e);
            }
        }
        return parsed;
    }
}
