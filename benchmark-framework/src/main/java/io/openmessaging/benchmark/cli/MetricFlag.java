package io.openmessaging.benchmark.cli;

import com.beust.jcommander.Parameter;
import com.beust.jcommander.Parameters;
import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.OperationsWorkload;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Metric;
import io.openmessaging.benchmark.text.Spelling;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
        List<Metric> ofOperations = OperationsWorkload.TYPES.stream()
                .flatMap(type -> type.latencies().stream())
                .flatMap(call -> Stream.of(
                        Metric.latency(call, call),
                        Metric.of(call + ".bytes", "B", Metric.Better.HIGHER, call)
                                .with(Metric.Trait.THROUGHPUT)))
                .toList();
        Declarations known = new Declarations(ofOperations);
        List<String> usual = new ArrayList<>();
        for (Metric metric : known.all()) {
            usual.add(metric.name());
            if (metric.is(Metric.Trait.LATENCY)) {
                EnumSet.range(Statistic.P50, Statistic.MISSING)
                        .forEach(statistic -> usual.add(statistic.of(metric.name())));
            } else if (metric.is(Metric.Trait.OF_DRAIN)
                    || (metric.is(Metric.Trait.THROUGHPUT) && !metric.is(Metric.Trait.OF_CAPACITY))) {
                usual.addAll(List.of(Statistic.RATE.of(metric.name()), Statistic.THROUGHPUT.of(metric.name())));
            }
        }
        // A driver's own latency has the same percentiles as ours.
        List<String> percentiles = Statistic.PERCENTILES.stream()
                .map(point -> point.of(name.replaceFirst("(?i)\\.p\\d+(ms)?$", "")))
                .toList();
        Optional.of(name)
                .filter(typed -> !usual.contains(typed) && known.find(typed).isEmpty())
                .flatMap(typed -> Spelling.nearMiss(typed, usual)
                        .or(() -> Spelling.nearMiss(typed, percentiles)
                                .filter(meant -> !percentiles.contains(typed) && typed.matches("(?i).+\\.p\\d+(ms)?"))))
                .ifPresent(meant -> {
                    throw new BadInputException("--metric " + name + " is not a figure; did you mean " + meant + "?");
                });
    }

    void requireIn(List<RunResult> runs) {
        Set<String> known = runs.stream()
                .flatMap(run -> run.summary().keySet().stream())
                // A percentile of which only a bound is known was still measured.
                .map(figure -> figure.replace(".atLeast", ""))
                .collect(Collectors.toCollection(TreeSet::new));
        name().filter(typed -> !known.contains(typed)).ifPresent(typed -> {
            throw new BadInputException("--metric " + typed + ": no run has this figure; "
                    + Spelling.nearMiss(typed, known)
                            .map(meant -> "did you mean " + meant + "?")
                            .orElse("they have " + known));
        });
    }
}
