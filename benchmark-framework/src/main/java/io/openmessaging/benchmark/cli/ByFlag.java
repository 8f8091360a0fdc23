package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.Parameters;
import io.openmessaging.benchmark.analysis.Sides;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.result.RunResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Which saved runs may be pooled, for each command that reads them. */
@Parameters(separators = "=")
final class ByFlag {
    @Parameter(
            names = "--by",
            placeholder = "LABEL",
            description = "Group the runs by this label, and ignore others. Repeatable.")
    private List<String> labels = new ArrayList<>();

    /** Refuses a label that no run has. */
    List<String> labelsOf(List<RunResult> runs) {
        Set<String> known = runs.stream()
                .flatMap(run -> run.spec().labels().keySet().stream())
                .collect(Collectors.toCollection(TreeSet::new));
        for (String label : labels) {
            if (!known.contains(label) && !label.equals(Sides.BY_DRIVER)) {
                throw new BadInputException("--by " + label + ": no run has this label; "
                        + (known.isEmpty()
                                ? "runs get labels from --label KEY=VALUE, and --by driver needs none"
                                : "they have " + String.join(", ", known)));
            }
        }
        return labels;
    }
}
