package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.Parameters;
import com.beust.jcommander.ParametersDelegate;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.file.PriceList;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.value.Price;
import io.openmessaging.benchmark.report.Reports;
import io.openmessaging.benchmark.report.SavedResults;
import io.openmessaging.benchmark.report.terminal.Terminal;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.cost.Cost;
import io.openmessaging.benchmark.study.ResultsFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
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

    @Parameter(
            names = "--prices",
            placeholder = "FILE",
            description = "A price list by label, which replaces any price stored with the runs.")
    private @Nullable String prices;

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
        List<RunResult> runs = priced(load(paths, shell, damaged::add), shell);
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

    private List<RunResult> priced(List<RunResult> runs, Shell shell) {
        if (prices == null) {
            return runs;
        }
        Problems problems = new Problems();
        PriceList list = PriceList.read(InputFile.locate(prices, shell.folder()), problems);
        problems.warnings().forEach(shell::warning);
        Set<String> unpriced = new TreeSet<>();
        List<RunResult> priced = new ArrayList<>();
        for (RunResult run : runs) {
            Map<String, String> labels = new TreeMap<>(run.spec().placement().swept());
            labels.putAll(run.spec().labels());
            Optional<Price> price = list.priceOf(labels);
            if (price.isEmpty() && unpriced.add(labels.toString())) {
                shell.warning(prices + " has no price for the runs with " + labels);
            }
            priced.add(Cost.at(price, run));
        }
        return priced;
    }
}
