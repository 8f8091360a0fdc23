package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.ParametersDelegate;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.input.Problems;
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
final class StudyCommand implements Subcommand {
    /** Flags that have no plain key: they choose among a study's runs, or their keys have a shape of their own. */
    private static final Set<String> NOT_PLAIN = Set.of("--dry-run", "--resume", "--label", "--variant");
    /** A flag sets aside the file's key for its rival too. */
    private static final List<List<String>> RIVALS =
            List.of(List.of("--embedded", "--bootstrap-servers"), List.of("--workers", "--workers-file"));

    @Parameter(description = "FILE", splitter = FlagParser.Unsplit.class)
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

    private Arguments given = Arguments.NONE;

    @Override
    public String synopsis() {
        return "study [flags] FILE";
    }

    @Override
    public String summary() {
        return "Run a saved study. Flags override it.";
    }

    @Override
    public void remember(Arguments arguments) {
        given = arguments;
    }

    @Override
    public ExitStatus run(Shell shell) throws IOException, InterruptedException {
        if (files.size() != 1) {
            throw new BadInputException("name one study file: " + synopsis());
        }
        Problems problems = new Problems();
        InputFile input = InputFile.locate(files.get(0), shell.folder());
        StudyFile file = StudyFile.read(input, flagKeys(), quick, problems);
        new FlagParser(study, execution).parse(asArguments(file.flags(), input), shell.folder());
        List<Study.Part> parts =
                file.parts(study.layer(List.of(), series.layer(shell.folder()), shell.folder(), problems));
        problems.throwErrors();
        List<String> arguments = new ArrayList<>(List.of("study"));
        arguments.addAll(given.toRepeat("--only"));
        List<PlannedRun> plan = study.plan(chosen(parts), arguments, true, execution.resumed(shell), problems, shell);
        if (only != null && (only < 1 || only > plan.size())) {
            throw new BadInputException("--only " + only + ": the study has runs 1 to " + plan.size());
        }
        return execution.carryOut(only == null ? plan : List.of(plan.get(only - 1)), study.strict(), shell);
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
        return plainFlags().stream()
                .map(flag -> Key.of(
                        keyOf(flag),
                        flag.placeholder().isEmpty() ? Key.Type.FLAG : Key.Type.TEXT_LIST,
                        flag.description()))
                .toList();
    }

    private static List<Parameter> plainFlags() {
        KeyTable layer = new KeyTable(StudyKeys.part());
        return new FlagParser(new StudyFlags(), new Execution())
                .flags().stream()
                        .filter(flag -> !NOT_PLAIN.contains(FlagParser.longName(flag))
                                && layer.find(keyOf(flag)).isEmpty())
                        .toList();
    }

    private static String keyOf(Parameter flag) {
        return Pattern.compile("-(.)")
                .matcher(FlagParser.longName(flag).substring(2))
                .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
    }

    private List<String> asArguments(Settings saved, InputFile file) {
        List<String> arguments = new ArrayList<>();
        for (Parameter flag : plainFlags()) {
            String name = FlagParser.longName(flag);
            if (!saved.has(keyOf(flag)) || isOverridden(name)) {
                continue;
            }
            if (!flag.placeholder().isEmpty()) {
                String value = String.join(",", saved.texts(keyOf(flag)));
                boolean input = flag.placeholder().equals("FILE") && !name.equals("--output");
                arguments.add(name + "=" + (input ? file.beside(value).path() : value));
            } else if (saved.flag(keyOf(flag)).orElse(false)) {
                arguments.add(name);
            }
        }
        return arguments;
    }

    private boolean isOverridden(String flag) {
        return given.has(flag)
                || (flag.equals("--results") && given.has("--resume"))
                || RIVALS.stream()
                        .anyMatch(pair -> pair.contains(flag) && pair.stream().anyMatch(given::has));
    }
}
