package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.Parameters;
import com.beust.jcommander.ParametersDelegate;
import io.openmessaging.benchmark.analysis.Tolerance;
import io.openmessaging.benchmark.analysis.choice.ChoicePair;
import io.openmessaging.benchmark.analysis.trend.Trends;
import io.openmessaging.benchmark.cli.prices.PricesFlag;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.report.SavedResults;
import io.openmessaging.benchmark.report.gate.GateSummary;
import io.openmessaging.benchmark.report.gate.JUnitXml;
import io.openmessaging.benchmark.report.html.TrendPage;
import io.openmessaging.benchmark.report.terminal.Terminal;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.WholeFile;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.study.ResultsFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The gate: a candidate against a base, or the latest of a series of results against the earlier ones. */
@Parameters(separators = "=")
final class CompareCommand implements Subcommand {
    private static final Pattern PERCENT = Pattern.compile("(\\d+(?:\\.\\d+)?)\\s*%|0");

    @Parameter(description = "BASE CANDIDATE, or NIGHTLY", splitter = FlagParser.Unsplit.class)
    private List<String> paths = new ArrayList<>();

    @Parameter(
            names = "--metric",
            placeholder = "NAME[=PERCENT]",
            splitter = FlagParser.Unsplit.class,
            description =
                    "A figure to judge, and how much worse it may be. Repeatable. Default: the usual one for the workload.")
    private List<String> metrics = new ArrayList<>();

    @Parameter(
            names = "--max-regression",
            placeholder = "PERCENT",
            description = "How much worse a figure may be, unless it has a percentage of its own. Default: `5%`.")
    private String maxRegression = "5%";

    @Parameter(names = "--markdown", description = "Print the summary as Markdown.")
    private boolean markdown;

    @Parameter(
            names = "--results",
            placeholder = "DIR",
            description = "Write `gate.md`, JUnit's `gate.xml` and, for a series, `trend.html` here.")
    private @Nullable String results;

    @ParametersDelegate
    private ByFlag by = new ByFlag();

    @ParametersDelegate
    private PricesFlag prices = new PricesFlag();

    @Override
    public String synopsis() {
        return "compare [flags] BASE CANDIDATE | NIGHTLY";
    }

    @Override
    public String summary() {
        return "Fail if saved results are worse than the base's, or than earlier nights'.";
    }

    @Override
    public ExitStatus run(Shell shell, FlagParser given) throws IOException {
        if (paths.isEmpty() || paths.size() > 2) {
            throw new BadInputException("name two sets of results, or one folder of nightly ones: " + synopsis());
        }
        if (results != null && Files.isRegularFile(shell.folder().resolve(results))) {
            throw new BadInputException("--results " + results + ": this is a file; name a folder");
        }
        List<Tolerance> tolerances = tolerances();
        List<String> damaged = new ArrayList<>();
        Map<String, byte[]> files = new LinkedHashMap<>();
        GateSummary summary;
        try {
            if (paths.size() == 1) {
                Trends trends = trends(tolerances, shell, damaged::add);
                summary = GateSummary.of(trends, damaged);
                files.put(ResultsFolder.TREND, TrendPage.of(trends, summary));
            } else {
                summary = gate(tolerances, shell, damaged);
            }
        } catch (BenchmarkException e) {
            throw new BadInputException(BenchmarkException.describe(e));
        }
        files.put(ResultsFolder.GATE_MARKDOWN, summary.markdown().getBytes(StandardCharsets.UTF_8));
        files.put(ResultsFolder.GATE_XML, JUnitXml.of(summary.cases()));
        Terminal terminal = new Terminal(shell.out(), shell.interactive());
        terminal.print(markdown ? summary.markdown() : summary.plain());
        if (results != null) {
            write(files, shell.folder().resolve(results));
            terminal.print("Written in " + results + ": " + String.join(", ", files.keySet()));
        } else if (paths.size() == 1 && !markdown) {
            terminal.print("To draw the trend, add --results DIR");
        }
        return switch (summary.answer()) {
            case NO_WORSE -> ExitStatus.VALID;
            case CANNOT_TELL -> ExitStatus.UNDECIDED;
            case INVALID, WORSE -> ExitStatus.CHECK_FAILED;
        };
    }

    private static void write(Map<String, byte[]> files, Path path) throws IOException {
        try (ResultsFolder folder = ResultsFolder.forReports(path)) {
            folder.setGateAside();
            files.forEach((name, content) -> WholeFile.write(path.resolve(name), content));
        }
    }

    private GateSummary gate(List<Tolerance> tolerances, Shell shell, List<String> damaged) throws IOException {
        UnaryOperator<RunResult> pricing = prices.pricing(shell.folder(), shell::warning);
        List<RunResult> base =
                planned(ReportCommand.load(paths.subList(0, 1), shell, damaged::add), paths.get(0), shell).stream()
                        .map(pricing)
                        .toList();
        List<RunResult> candidate =
                planned(ReportCommand.load(paths.subList(1, 2), shell, damaged::add), paths.get(1), shell).stream()
                        .map(pricing)
                        .toList();
        List<RunResult> all = Stream.concat(base.stream(), candidate.stream()).toList();
        tolerances.forEach(each -> MetricFlag.requireIn(each.figure(), all));
        List<ChoicePair> choices = ChoicePair.of(base, candidate);
        return GateSummary.of(
                ChoicePair.gate(choices, base, candidate, by.labelsOf(all), tolerances), choices, damaged);
    }

    private Trends trends(List<Tolerance> tolerances, Shell shell, Consumer<String> lost) throws IOException {
        IdentityHashMap<RunResult, Path> folders = new IdentityHashMap<>();
        Path nightly = shell.folder().resolve(paths.get(0));
        UnaryOperator<RunResult> pricing = prices.pricing(shell.folder(), shell::warning);
        List<RunResult> runs = new ArrayList<>();
        for (RunResult saved :
                planned(SavedResults.load(List.of(nightly), shell::warning, lost, folders::put), paths.get(0), shell)) {
            RunResult priced = pricing.apply(saved);
            folders.put(priced, Objects.requireNonNull(folders.get(saved)));
            runs.add(priced);
        }
        tolerances.forEach(each -> MetricFlag.requireIn(each.figure(), runs));
        if (!by.labelsOf(runs).isEmpty()) {
            throw new BadInputException("--by pools results, and a trend keeps each apart; leave it out");
        }
        Path top = nightly.toRealPath();
        Trends trends = Trends.of(
                runs,
                run -> top.relativize(Objects.requireNonNull(folders.get(run))).toString(),
                tolerances);
        if (trends.nights() == 1) {
            throw new BadInputException(paths.get(0) + " holds the results of one command;"
                    + " name two sets of results, or a folder that holds each night's");
        }
        return trends;
    }

    /** A gate holds planned runs to each other. */
    private static List<RunResult> planned(List<RunResult> runs, String path, Shell shell) {
        List<RunResult> planned =
                runs.stream().filter(run -> !run.spec().wasSteered()).toList();
        if (planned.isEmpty() && !runs.isEmpty()) {
            throw new BadInputException(
                    path
                            + " holds only steered runs, which no gate judges; run the plan as it is, or the command that repeats the steered run");
        }
        if (planned.size() < runs.size()) {
            shell.warning(path + ": the steered runs are left out; --resume runs them as planned");
        }
        return planned;
    }

    private List<Tolerance> tolerances() {
        double usual = share(maxRegression, "--max-regression " + maxRegression);
        Map<String, Tolerance> named = new LinkedHashMap<>();
        for (String text : metrics) {
            String[] parts = text.split("=", 2);
            String figure = parts[0].strip();
            double share = parts.length == 1 ? usual : share(parts[1], "--metric " + text);
            if (named.put(figure, new Tolerance(Optional.of(figure), share)) != null) {
                throw new BadInputException("--metric " + figure + " is given twice; keep one");
            }
        }
        return named.isEmpty() ? List.of(new Tolerance(Optional.empty(), usual)) : List.copyOf(named.values());
    }

    /** A bare 0.5 could mean 50% or 0.5%, so the sign is required. */
    private static double share(String text, String place) {
        Matcher percent = PERCENT.matcher(text.strip());
        if (!percent.matches()) {
            throw new BadInputException(place + ": give a percentage with its sign, such as 5%");
        }
        return percent.group(1) == null ? 0 : Double.parseDouble(percent.group(1)) / 100;
    }
}
