package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.report.Text;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.SearchStep;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Latency against throughput for the steps of each rate search, with the highest rate that held as the knee. */
final class CapacitySection implements Section {
    private static final int MAX_OPEN_RUNS = 4;
    private static final String RATE = "publish.rate";

    @Override
    public String title() {
        return "Capacity";
    }

    @Override
    public List<Block> blocks(Findings findings) {
        List<Block> blocks = new ArrayList<>();
        List<Run> searches = findings.runs().stream()
                .filter(run -> !run.result().search().isEmpty())
                .toList();
        for (Run run : searches) {
            Measure latency = findings.measures().named(limited(run.result()));
            List<Block> chart = chart(
                            run, latency, findings.measures().named(RATE).unit())
                    .stream()
                    .toList();
            List<Block> steps = List.of(steps(run.result(), latency));
            if (searches.size() <= MAX_OPEN_RUNS) {
                blocks.addAll(chart);
                blocks.add(new Block.Fold("search-" + run.id(), "The steps of the search", null, steps));
            } else {
                blocks.add(new Block.Fold(
                        "search-" + run.id(),
                        run.name(),
                        run.outcome(),
                        Stream.concat(chart.stream(), steps.stream()).toList()));
            }
        }
        return blocks;
    }

    /** The first latency that the limit names, or else the best that the steps have. */
    private static String limited(RunResult result) {
        Stream<String> named = Pattern.compile("[\\w.]+Ms")
                .matcher(result.spec().workload().text("latencyLimit").orElse(""))
                .results()
                .map(MatchResult::group);
        return Stream.concat(named, Stream.of("endToEnd.p99Ms"))
                .filter(name ->
                        result.search().stream().anyMatch(step -> step.summary().containsKey(name)))
                .findFirst()
                .orElse("publish.p99Ms");
    }

    private static Optional<Block> chart(Run run, Measure latency, String rateUnit) {
        RunResult result = run.result();
        List<Chart.Point> points = new ArrayList<>();
        for (SearchStep step : result.search().stream()
                .sorted(Comparator.comparingDouble(SearchStep::targetRate))
                .toList()) {
            Double ms = step.summary().get(latency.name());
            Double rate = step.summary().get(RATE);
            if (ms != null && rate != null) {
                points.add(new Chart.Point(
                        rate,
                        ms,
                        null,
                        null,
                        !step.held(),
                        null,
                        "asked for " + Text.number(step.targetRate()) + ": " + step.verdict()));
            }
        }
        if (points.isEmpty()) {
            return Optional.empty();
        }
        List<Chart.Mark> knee = result
                .figure("maxRate")
                .filter(rate -> run.flaw().isEmpty())
                .stream()
                .map(rate -> new Chart.Mark("knee: " + Text.number(rate), "event", rate, rate))
                .toList();
        String note = "Hollow points did not hold."
                + result.spec()
                        .workload()
                        .text("latencyLimit")
                        .map(limit -> " The limit is " + limit + ".")
                        .orElse("")
                + run.flaw()
                        .map(flaw -> " No knee is marked, because the run " + flaw + ".")
                        .orElse("");
        return Optional.of(Chart.lines(
                latency.title() + " against throughput",
                new Chart.Axis("Rate reached", rateUnit, "linear", List.of()),
                "ms",
                List.of(new Chart.Line(run.name(), run.colour(), 0, points)),
                knee,
                note));
    }

    private static Block steps(RunResult result, Measure latency) {
        return Table.of(
                null,
                List.of("Rate asked for", "Rate reached", latency.heading(), "Held", "Why"),
                result.search().stream()
                        .map(step -> List.of(
                                Cell.number(step.targetRate()),
                                Cell.number(step.summary().get(RATE)),
                                Cell.number(step.summary().get(latency.name())),
                                step.held() ? Cell.verdict(Tone.GOOD, "yes") : Cell.verdict(Tone.BAD, "no"),
                                Cell.of(step.verdict())))
                        .toList());
    }
}
