package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.Parameters;
import com.beust.jcommander.ParametersDelegate;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.cli.prices.PricesFlag;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.report.Reports;
import io.openmessaging.benchmark.report.SavedResults;
import io.openmessaging.benchmark.report.terminal.Terminal;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.study.ResultsFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The reports of saved results. */
@Parameters(separators = "=")
final class ReportCommand implements Subcommand {
    @Parameter(description = "PATH...", splitter = FlagParser.Unsplit.class)
    private List<String> paths = new ArrayList<>();

    @Parameter(names = "--results", placeholder = "DIR", description = "Where the reports go. Required.")
    private @Nullable String results;

    @ParametersDelegate
    private ByFlag by = new ByFlag();

    @ParametersDelegate
    private PricesFlag prices = new PricesFlag();

    @ParametersDelegate
    private MetricFlag metric = new MetricFlag();

    @ParametersDelegate
    private DetailsFlag details = new DetailsFlag();

    @Override
    public String synopsis() {
        return "report [flags] PATH... --results DIR";
    }

    @Override
    public String summary() {
        return "Report on and compare saved results, ours or OMB's.";
    }

    @Override
    public ExitStatus run(Shell shell, FlagParser given) throws IOException {
        if (paths.isEmpty() || results == null) {
            throw new BadInputException("name the saved results and a folder for the reports: " + synopsis());
        }
        Path folder = shell.folder().resolve(results);
        if (Files.isRegularFile(folder)) {
            throw new BadInputException("--results " + results + ": this is a file; name a folder");
        }
        List<String> damaged = new ArrayList<>();
        List<RunResult> runs = load(paths, shell, damaged::add).stream()
                .map(prices.pricing(shell.folder(), shell::warning))
                .toList();
        metric.requireIn(runs);
        Findings findings = Findings.of(runs, by.labelsOf(runs), metric.name()).lacking(damaged);
        Terminal terminal = new Terminal(shell.out(), shell.interactive());
        try (ResultsFolder reports = ResultsFolder.forReports(folder)) {
            Reports.write(findings, reports)
                    .ifPresent(aside -> terminal.print("The earlier reports moved to " + aside));
        }
        terminal.conclude(findings, details.wanted());
        terminal.print("Report: " + folder.resolve(ResultsFolder.PAGE));
        return ExitStatus.VALID;
    }

    static List<RunResult> load(List<String> paths, Shell shell, Consumer<String> lost) throws IOException {
        return SavedResults.load(paths.stream().map(shell.folder()::resolve).toList(), shell::warning, lost);
    }
}
