package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.ParametersDelegate;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.report.ComparisonText;
import io.openmessaging.benchmark.report.Terminal;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.study.RegressionGate;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The regression gate. */
final class CompareCommand implements Command {
    private static final Pattern PERCENT = Pattern.compile("(\\d+(?:\\.\\d+)?)\\s*%|0");

    @Parameter(description = "BASE CANDIDATE", splitter = FlagParser.Unsplit.class)
    private List<String> paths = new ArrayList<>();

    @Parameter(
            names = "--max-regression",
            placeholder = "PERCENT",
            description = "How much worse the candidate may be. Default: `5%`.")
    private String maxRegression = "5%";

    @Parameter(names = "--markdown", description = "Print the comparison as Markdown.")
    private boolean markdown;

    @ParametersDelegate
    private MetricFlag metric = new MetricFlag();

    @Override
    public String synopsis() {
        return "compare [flags] BASE CANDIDATE";
    }

    @Override
    public String summary() {
        return "Fail if the candidate's saved results are worse than the base's.";
    }

    @Override
    public ExitStatus run(Shell shell) {
        RegressionGate gate = gate(shell);
        Terminal terminal = new Terminal(shell.out(), shell.interactive());
        if (markdown) {
            terminal.print(ComparisonText.markdown(gate.comparisons()) + "\n");
        } else {
            terminal.compare(gate.comparisons());
        }
        if (gate.regressed()) {
            terminal.print("Failed: the candidate is worse by more than " + maxRegression + ".");
            return ExitStatus.CHECK_FAILED;
        }
        if (gate.isInvalid()) {
            terminal.print("Failed: a comparison is invalid.");
            return ExitStatus.CHECK_FAILED;
        }
        if (gate.lacksRuns()) {
            throw new BadInputException(
                    "the gate needs at least 3 completed runs a side; run both with --repeats 3 or more");
        }
        terminal.print("Passed: no regression of more than " + maxRegression + " was shown."
                + (gate.mayHideRegression() ? " The interval is too wide to rule one out; use more repeats." : ""));
        return ExitStatus.VALID;
    }

    private RegressionGate gate(Shell shell) {
        if (paths.size() != 2) {
            throw new BadInputException("name two sets of results: " + synopsis());
        }
        double limit = limit();
        List<RunResult> base = ReportCommand.load(paths.subList(0, 1), shell);
        List<RunResult> candidate = ReportCommand.load(paths.subList(1, 2), shell);
        metric.requireIn(Stream.concat(base.stream(), candidate.stream()).toList());
        try {
            return RegressionGate.of(base, candidate, metric.name(), limit);
        } catch (BenchmarkException e) {
            throw new BadInputException(BenchmarkException.describe(e));
        }
    }

    /** A bare 0.5 could mean 50% or 0.5%, so the sign is required. */
    private double limit() {
        Matcher percent = PERCENT.matcher(maxRegression.strip());
        if (!percent.matches()) {
            throw new BadInputException(
                    "--max-regression " + maxRegression + ": give a percentage with its sign, such as 5%");
        }
        return percent.group(1) == null ? 0 : Double.parseDouble(percent.group(1)) / 100;
    }
}
