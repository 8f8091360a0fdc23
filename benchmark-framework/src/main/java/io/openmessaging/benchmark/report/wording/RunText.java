package io.openmessaging.benchmark.report.wording;

import io.openmessaging.benchmark.analysis.MainFigures;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.loader.DriverBuild;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.metrics.Telemetry;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.Check;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How runs went, and what a reader must know before quoting them. */
public final class RunText {
    private static final int FULL_PERCENT = 90;

    private RunText() {}

    /** Why the run's figures are no answer, in words that follow its name. */
    public static Optional<String> flaw(NamedRun run) {
        List<String> failed = run.checks(Check.Verdict.FAIL).stream()
                .map(Check::name)
                .distinct()
                .toList();
        return run.isValid()
                ? Optional.empty()
                : Optional.of(
                        switch (run.result().status()) {
                            case FAILED -> "failed";
                            case INTERRUPTED -> "was interrupted";
                            case RUNNING -> "was killed before it finished, or is still running";
                            case COMPLETED ->
                                failed.isEmpty()
                                        ? "is empty: it holds no samples"
                                        : "failed the " + Text.list(failed)
                                                + (failed.size() == 1 ? " check" : " checks");
                        });
    }

    /** Of a run that is not valid: its name, its flaw and any cause. */
    public static String breakdown(NamedRun run) {
        String cause = run.result().failure();
        return run.name() + " " + flaw(run).orElseThrow() + (cause == null ? "." : ": " + cause);
    }

    /** In a word or two. */
    public static String standing(NamedRun run) {
        Status status = run.result().status();
        if (status != Status.COMPLETED) {
            return status == Status.RUNNING ? "killed" : status.toString();
        }
        return switch (run.standing()) {
            case PASS -> "pass";
            case UNKNOWN -> run.checks(Check.Verdict.PASS).isEmpty() ? "unchecked" : "partly checked";
            case WARN -> "warning";
            case FAIL -> run.checks(Check.Verdict.FAIL).isEmpty() ? "empty" : "failed a check";
        };
    }

    /** The figure of a pass-or-fail test, such as "12 of 13 checks passed". */
    public static String passes(NamedRun run) {
        return run.checks(Check.Verdict.PASS).size() + " of "
                + run.result().checks().size() + " checks passed";
    }

    /** What was measured. Each run's own section says which it had, where there were several. */
    public static Optional<String> systems(List<NamedRun> runs) {
        Map<String, Long> counts = runs.stream()
                .flatMap(run -> run.result().environment().system().stream())
                .collect(Collectors.groupingBy(Function.identity(), LinkedHashMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .map(system -> system.getKey()
                        + (counts.size() == 1 ? "" : " in " + system.getValue() + " of " + runs.size() + " runs"))
                .reduce((first, second) -> first + "; " + second)
                .map(systems -> "System under test: " + systems + ".");
    }

    /** How the runs were measured, where that limits what they show. */
    public static List<String> methodNotes(List<NamedRun> runs) {
        return Stream.of(
                        ifAny(
                                runs,
                                run -> run.result().closedLoop(),
                                "Closed loop%s: there was no schedule, so latencies run from the send and leave out the wait behind a stall."),
                        ifAny(
                                runs,
                                run -> run.result().spec().embedded(),
                                "Embedded%s: the load and the system under test shared one machine. This measures that machine, not a cluster."),
                        fullMachine(runs),
                        ifAny(
                                runs,
                                run -> hasOnly(run, Names.SERVICE, Names.PUBLISH)
                                        || hasOnly(run, Names.END_TO_END_BY_TIMESTAMP, Names.END_TO_END),
                                "OMB's latencies%s: they run from the send, not from when a message was due, so they can hide a stall."),
                        runs.stream()
                                .filter(run -> run.result().spec().wasSteered())
                                .map(run -> "Steered: run " + run.placement().number()
                                        + " is not the run that was planned, and stands alone. To repeat it: "
                                        + Text.command(run.result().spec().command())),
                        differentBuilds(runs),
                        runs.stream()
                                .flatMap(run -> run.result().environment().notes().stream())
                                .distinct())
                .flatMap(Function.identity())
                .toList();
    }

    /** A run that held its rate fails no check for that, and its latency would be taken for its settings'. */
    private static Stream<String> fullMachine(List<NamedRun> runs) {
        List<String> sides = runs.stream()
                .filter(run -> run.result().spec().embedded() && !run.result().closedLoop())
                .filter(run -> run.summary().entrySet().stream()
                        .anyMatch(figure -> figure.getKey().startsWith(Telemetry.CPU_BUSY + "@")
                                && figure.getValue() >= FULL_PERCENT))
                .map(run -> run.side().name())
                .distinct()
                .toList();
        return sides.isEmpty()
                ? Stream.empty()
                : Stream.of("Its CPU was " + FULL_PERCENT + "% busy or more in " + Text.list(sides)
                        + ", so those latencies include waiting for it.");
    }

    /** A sentence for each driver class whose runs did not all have the same jars. */
    private static Stream<String> differentBuilds(List<NamedRun> runs) {
        Map<String, Map<String, List<String>>> byClass = new LinkedHashMap<>();
        for (NamedRun run : runs) {
            String id = run.result()
                    .environment()
                    .facts()
                    .getOrDefault(DriverBuild.FACTS, Map.of())
                    .get(DriverBuild.ID);
            if (id != null) {
                byClass.computeIfAbsent(
                                run.result().spec().driver().text("driverClass").orElse(""),
                                name -> new LinkedHashMap<>())
                        .computeIfAbsent(id, same -> new ArrayList<>())
                        .add(run.name());
            }
        }
        return byClass.entrySet().stream()
                .filter(driver -> driver.getValue().size() > 1)
                .map(driver -> "Different builds of " + driver.getKey() + " or of its libraries ran: "
                        + driver.getValue().entrySet().stream()
                                .map(build -> build.getKey() + " in "
                                        + build.getValue().get(0)
                                        + (build.getValue().size() > 1
                                                ? " and " + (build.getValue().size() - 1) + " more"
                                                : ""))
                                .collect(Collectors.joining("; "))
                        + ". Each run's details list its jars.");
    }

    private static boolean hasOnly(NamedRun run, String ombs, String ours) {
        Map<String, Double> summary = run.summary();
        return MainFigures.isIn(Statistic.P50.of(ombs), summary) && !MainFigures.isIn(Statistic.P50.of(ours), summary);
    }

    /** The sentence if any run is so, with " in 3 of 8 runs" for its {@code %s} unless all are. */
    public static Stream<String> ifAny(List<NamedRun> runs, Predicate<NamedRun> test, String sentence) {
        long count = runs.stream().filter(test).count();
        return count == 0
                ? Stream.empty()
                : Stream.of(sentence.replace(
                        "%s", count == runs.size() ? "" : " in " + count + " of " + runs.size() + " runs"));
    }
}
