package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import io.openmessaging.benchmark.config.Assignment;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.InputFile;
import io.openmessaging.benchmark.config.Place;
import io.openmessaging.benchmark.config.Problems;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.config.Target;
import io.openmessaging.benchmark.report.Logging;
import io.openmessaging.benchmark.study.Planner;
import io.openmessaging.benchmark.study.Study;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The flags that say what to run, for each command that plans runs. */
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
            names = "--set",
            placeholder = "KEY=VALUE",
            splitter = FlagParser.Unsplit.class,
            description = "Override a workload key, or a driver key after `driver.`. Repeatable.")
    private List<String> assignments = new ArrayList<>();

    @Parameter(names = "--duration", placeholder = "TIME", description = "Override the measured time, such as `20s`.")
    private @Nullable String duration;

    @Parameter(names = "--warmup", placeholder = "TIME", description = "Override the warm-up; 0 skips it.")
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

    @Parameter(names = "--keep", description = "Leave each run's topics and groups in place.")
    private boolean keep;

    @Parameter(names = "--strict", description = "Count a check's warning as a failure.")
    private boolean strict;

    boolean strict() {
        return strict;
    }

    /** Every run, validated. Prints the warnings, and throws all the errors at once. */
    List<RunSpec> plan(List<String> workloads, Shell shell) {
        Problems problems = new Problems();
        List<RunSpec> plan = Planner.plan(study(workloads, shell.folder(), problems), problems);
        problems.warnings().forEach(shell::warning);
        problems.throwErrors();
        plan.forEach(spec -> Logging.hideSecretsOf(spec.driver()));
        return plan;
    }

    private Study study(List<String> workloads, Path folder, Problems problems) {
        List<InputFile> driverFiles = locate(drivers, folder);
        if (driverFiles.isEmpty()) {
            throw new BadInputException(
                    "no driver is named; add one, such as --drivers driver-kafka/kafka-throughput.yaml");
        }
        List<Assignment> overrides = parse("--set", assignments, problems);
        if (duration != null) {
            overrides.add(new Assignment("testDuration", duration, Place.of("--duration")));
        }
        if (warmup != null) {
            overrides.add(new Assignment("warmupDuration", warmup, Place.of("--warmup")));
        }
        Map<String, String> labelValues = new LinkedHashMap<>();
        parse("--label", labels, problems).forEach(label -> labelValues.put(label.key(), label.value()));
        return new Study(
                driverFiles,
                locate(workloads, folder),
                List.copyOf(overrides),
                new Target(embedded, bootstrapServers),
                Collections.unmodifiableMap(labelValues),
                seed == null ? ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE) : seed,
                keep);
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
