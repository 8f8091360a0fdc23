package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.Parameters;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.objective.FigureNames;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.text.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The figure that verdicts are about, for each command that gives them. */
@Parameters(separators = "=")
final class MetricFlag {

    @Parameter(
            names = "--metric",
            placeholder = "NAME",
            description = "The figure to compare, such as `endToEnd.p99Ms`. Default: the usual one for the workload.")
    private @Nullable String name;

    Optional<String> name() {
        return Optional.ofNullable(name).map(String::strip);
    }

    /** Drivers and probes add figures, so before a run only a near miss of a usual name can be refused. */
    static void refuseMisspelling(String name) {
        FigureNames.correction(name).ifPresent(meant -> {
            throw new BadInputException("--metric " + name + " is not a figure; did you mean " + meant + "?");
        });
    }

    void requireIn(List<RunResult> runs) {
        requireIn(name(), runs);
    }

    static void requireIn(Optional<String> figure, List<RunResult> runs) {
        Set<String> known = runs.stream()
                .flatMap(run -> run.summary().keySet().stream())
                // A percentile of which only a bound is known was still measured.
                .map(each -> each.replace(".atLeast", ""))
                .collect(Collectors.toCollection(TreeSet::new));
        figure.filter(typed -> !known.contains(typed)).ifPresent(typed -> {
            throw new BadInputException("--metric " + typed + ": no run has this figure; "
                    + Spelling.nearMiss(typed, known)
                            .map(meant -> "did you mean " + meant + "?")
                            .orElse("they have " + known));
        });
    }
}
