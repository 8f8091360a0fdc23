package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.ParameterDescription;
import com.beust.jcommander.Parameters;
import com.beust.jcommander.ParametersDelegate;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.file.CommandConfig;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.result.SavedSpec;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.study.PlannedRun;
import io.openmessaging.benchmark.study.Study;
import io.openmessaging.benchmark.study.StudyFile;
import io.openmessaging.benchmark.study.StudyKeys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A saved study. Flags override its file. */
@Parameters(separators = "=")
final class StudyCommand implements PlanningCommand {
    /** Flags that have no plain key: they choose among a study's runs, or their keys have a shape of their own. */
    private static final Set<String> NOT_PLAIN =
            Set.of("--dry-run", "--resume", "--label", "--variant", "--objective", SavedSpec.AS_STEERED);
    /** A flag sets aside the file's key for its rival too. */
    private static final List<List<String>> RIVALS = List.of(
            List.of("--embedded", "--bootstrap-servers"),
            List.of("--embedded", CommandConfig.FLAG),
            List.of("--workers", "--workers-file"));

    @Parameter(description = "FILE [WORKLOAD...]", splitter = FlagParser.Unsplit.class)
    private List<String> files = new ArrayList<>();

    @Parameter(names = "--quick", description = "Apply the study's `quick` overrides.")
    private boolean quick;

    @Parameter(
            names = "--part",
            placeholder = "NAME",
            splitter = FlagParser.Unsplit.class,
            description = "Run only this part of the study. Repeatable.")
    private List<String> chosenParts = new ArrayList<>();

    @Parameter(names = "--only", placeholder = "N", description = "Run only the study's run with this number.")
    private @Nullable Integer only;

    @ParametersDelegate
    private StudyFlags study = new StudyFlags();

    @ParametersDelegate
    private SeriesFlags series = new SeriesFlags();

    @ParametersDelegate
    private Execution execution = new Execution();

    @Override
    public String synopsis() {
        return "study [flags] FILE [WORKLOAD...]";
    }

    @Override
    public String summary() {
        return "Run a saved study. Flags and workload files override it.";
    }

    @Override
    public ExitStatus run(Shell shell, FlagParser given) throws IOException, InterruptedException {
        return execution.carryOut(plan(shell, given), study.strict(), shell);
    }

    @Override
    public List<PlannedRun> plan(Shell shell, FlagParser given) {
        if (files.isEmpty()) {
            throw new BadInputException("name one study file: " + synopsis());
        }
        List<String> workloads = files.subList(1, files.size());
        Problems problems = new Problems();
        InputFile input = InputFile.locate(files.get(0), shell.folder());
        StudyFile file = StudyFile.read(input, flagKeys(), quick, problems);
        fillFlags(file.flags(), input, given);
        List<Study.Part> parts = file.parts(
                study.layer(workloads, series.layer(shell.folder()), shell.folder(), problems),
                study.target(shell.folder()).defaultDrivers());
        problems.throwErrors();
        List<String> arguments = new ArrayList<>(List.of("study", input.name()));
        arguments.addAll(workloads);
        arguments.addAll(given.toRepeat("--only", "--part", CommandConfig.FLAG));
        arguments.addAll(study.commandConfigFlag());
        if (only != null) {
            study.wantOnly(only);
        }
        List<PlannedRun> plan =
                study.plan(chosen(parts), given, arguments, true, execution.resumed(shell), problems, shell);
        if (only != null && (only < 1 || only > plan.size())) {
            throw new BadInputException("--only " + only + ": the study has runs 1 to " + plan.size());
        }
        return only == null ? plan : List.of(plan.get(only - 1).alone());
    }

    private List<Study.Part> chosen(List<Study.Part> parts) {
        List<String> names = parts.stream().map(part -> part.aim().part()).toList();
        for (String name : chosenParts) {
            if (!names.contains(name)) {
                throw new BadInputException("--part " + name + ": the study has "
                        + (names.contains("") ? "no parts" : "the parts " + String.join("; ", names)));
            }
        }
        return parts.stream()
                .filter(part ->
                        chosenParts.isEmpty() || chosenParts.contains(part.aim().part()))
                .toList();
    }

    /** The study file's key for each flag that holds for the whole command. */
    static List<Key> flagKeys() {
        KeyTable layer = new KeyTable(StudyKeys.part());
        return new FlagParser(new StudyFlags(), new Execution())
                .all().entrySet().stream()
                        .filter(flag -> !NOT_PLAIN.contains(flag.getKey()))
                        .map(flag -> keyOf(flag.getKey(), flag.getValue()))
                        .filter(key -> layer.find(key.name()).isEmpty())
                        .toList();
    }

    private static Key keyOf(String flag, ParameterDescription field) {
        String name = Pattern.compile("-(.)")
                .matcher(flag.substring(2))
                .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
        Class<?> type = field.getParameterized().getType();
        return Key.of(
                name,
                type == boolean.class ? Key.Type.FLAG : type == Long.class ? Key.Type.INTEGER : Key.Type.TEXT_LIST,
                field.getParameterAnnotation().description());
    }

    /** Gives each flag that was not typed the value of its key, which the file's table has read and checked. */
    private static void fillFlags(Settings saved, InputFile file, FlagParser given) {
        given.all().forEach((flag, field) -> {
            Key key = keyOf(flag, field);
            if (saved.has(key.name()) && !isOverridden(flag, given)) {
                List<String> texts = saved.texts(key.name());
                String text = String.join(",", texts);
                boolean input = field.getParameterAnnotation().placeholder().equals("FILE") && !flag.equals("--output");
                Object value = switch (key.type()) {
                    case FLAG -> saved.flag(key.name()).orElseThrow();
                    case INTEGER -> saved.integer(key.name()).orElseThrow();
                    default ->
                        field.getParameterized().getType() == List.class
                                ? texts
                                : input ? file.beside(text).path().toString() : text;
                };
                field.getParameterized().set(field.getObject(), value);
            }
        });
    }

    private static boolean isOverridden(String flag, FlagParser given) {
        return given.isGiven(flag)
                || (flag.equals("--results") && given.isGiven("--resume"))
                || RIVALS.stream()
                        .anyMatch(pair -> pair.contains(flag) && pair.stream().anyMatch(given::isGiven));
    }
}
