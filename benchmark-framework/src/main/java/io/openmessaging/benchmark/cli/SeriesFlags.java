package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.Parameters;
import com.beust.jcommander.ParametersDelegate;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.input.Place;
import io.openmessaging.benchmark.study.Choosing;
import io.openmessaging.benchmark.study.Hooks;
import io.openmessaging.benchmark.study.Layer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The flags that repeat runs and put commands around them. */
@Parameters(separators = "=")
final class SeriesFlags {
    @Parameter(
            names = "--repeats",
            placeholder = "N",
            description = "Run each configuration this often, interleaved. A verdict needs 3.")
    private @Nullable String repeats;

    @Parameter(names = "--before-each", placeholder = "COMMAND", description = "Run this before each run.")
    private @Nullable String beforeEach;

    @Parameter(
            names = "--at",
            placeholder = "TIME=COMMAND",
            splitter = FlagParser.Unsplit.class,
            description = "Run this so long into the measured time, as a fault of the type `command`. Repeatable.")
    private List<String> at = new ArrayList<>();

    @Parameter(
            names = "--command-timeout",
            placeholder = "TIME",
            description = "How long such a command may take. Default: `10m`.")
    private @Nullable String timeout;

    @Parameter(
            names = "--minimize",
            placeholder = "NAME",
            description =
                    "Of the points that meet every objective, choose the lowest in a figure, or in swept keys in turn.")
    private List<String> minimize = new ArrayList<>();

    @Parameter(names = "--maximize", placeholder = "NAME", description = "As `--minimize`, for the highest.")
    private List<String> maximize = new ArrayList<>();

    @ParametersDelegate
    private MetricFlag metric = new MetricFlag();

    Layer layer(Path folder) {
        List<Hooks.Timed> timed = new ArrayList<>();
        for (String text : at) {
            String[] parts = text.split("=", 2);
            if (parts.length < 2) {
                throw new BadInputException("--at: write TIME=COMMAND, such as --at '2m=./stop-broker.sh'");
            }
            timed.add(Hooks.Timed.of(parts[0], new Hooks.Hook(parts[1], folder), Place.of("--at")));
        }
        return new Layer(
                List.of(),
                List.of(),
                Set.of(),
                List.of(),
                List.of(),
                Map.of(),
                Map.of(),
                repeats == null ? null : Layer.repeats(repeats, Place.of("--repeats")),
                metric.name().orElse(null),
                new Hooks(
                        beforeEach == null ? null : new Hooks.Hook(beforeEach, folder),
                        timed,
                        timeout == null ? null : Hooks.duration(timeout, Place.of("--command-timeout")),
                        folder,
                        null),
                new Choosing(names("--minimize", minimize), names("--maximize", maximize), List.of(), Map.of()));
    }

    private static List<Choosing.Name> names(String flag, List<String> texts) {
        if (texts.stream().anyMatch(String::isBlank)) {
            throw new BadInputException(flag + ": name a swept key or a figure, such as endToEnd.p99Ms");
        }
        return texts.stream()
                .map(text -> new Choosing.Name(text.strip(), Place.of(flag)))
                .toList();
    }
}
