package io.openmessaging.benchmark.report;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.config.OperationsWorkload;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.run.RunListener;
import io.openmessaging.benchmark.spi.Check;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a person sees: a progress bar during each run, and the figures and checks at the end. */
public final class Terminal implements RunListener {
    private static final int BAR_LENGTH = 10;
    private static final int MAX_RUN_LENGTH = 18;
    private static final int MAX_RUNS_IN_FULL = 4;

    private final Screen screen;
    private String run = "";
    private String phase = "";

    /** Only an interactive terminal gets the bar, and with it any control code. */
    public Terminal(PrintStream out, boolean interactive) {
        screen = Screen.of(out, interactive);
    }

    @Override
    public void runStarted(RunSpec spec, Path folder) {
        Logging.hideSecretsOf(spec.driver());
        run = Text.shortened(spec.placement().number() + " " + spec.placement().variant(), MAX_RUN_LENGTH);
        step("starting");
    }

    @Override
    public void step(String description) {
        screen.status(run + ": " + Logging.scrub(description));
    }

    @Override
    public void phaseStarted(PhaseKind kind, Duration planned) {
        phase = kind.name();
        step(kind.name());
    }

    @Override
    public void interval(Interval interval, double progress) {
        Figures figures = Figures.sample(interval);
        List<String> parts = new ArrayList<>(List.of(phase + bar(progress)));
        first(figures, "publish.rate", "consume.rate", ".rate").ifPresent(rate -> parts.add(Text.number(rate) + "/s"));
        first(figures, "endToEnd.p99Ms", "endToEndByTimestamp.p99Ms", "publish.p99Ms", ".p99Ms")
                .ifPresent(ms -> parts.add("p99 " + Text.number(ms) + " ms"));
        figures.get(Names.BACKLOG).ifPresent(backlog -> parts.add("backlog " + Math.round(backlog)));
        step(String.join(" ", parts));
    }

    @Override
    public void settling(Interval interval) {
        step("waiting for the last messages");
    }

    @Override
    public void runEnded(RunResult result) {
        screen.status("");
    }

    @Override
    public void notice(String message) {
        print(message);
    }

    @Override
    public void warning(String message) {
        print("Warning: " + message);
    }

    /** Prints text of one or more lines, in place of the bar. */
    public void print(String text) {
        screen.status("");
        Arrays.stream(Logging.scrub(text).split("\\R", -1)).forEach(screen::println);
    }

    /** The table of figures, and then each run's checks. */
    public void summarise(List<RunResult> results) {
        screen.status("");
        if (results.isEmpty()) {
            return;
        }
        print("");
        if (!results.stream().allMatch(result -> isTest(result) && result.status() == Status.COMPLETED)) {
            new SummaryTable(results).lines().forEach(this::printLine);
        }
        List<String> names = SummaryTable.names(results);
        if (results.size() > MAX_RUNS_IN_FULL && results.stream().noneMatch(Terminal::isTest)) {
            printChecksTogether(results, names);
        } else {
            printChecksApart(results, names);
        }
        BottleneckLines.of(results, names).forEach(this::printLine);
    }

    /** Repeats differ in the numbers of their details, so one run speaks for all with the same verdict of a check. */
    private void printChecksTogether(List<RunResult> results, List<String> names) {
        Set<String> passed = new LinkedHashSet<>();
        Set<String> others = new HashSet<>();
        Map<List<Object>, List<String>> alike = new LinkedHashMap<>();
        for (int i = 0; i < results.size(); i++) {
            for (Check check : results.get(i).checks()) {
                if (check.verdict() == Check.Verdict.PASS) {
                    passed.add(check.name());
                } else {
                    others.add(check.name());
                    alike.computeIfAbsent(List.of(check.name(), check.verdict()), unused -> new ArrayList<>())
                            .add(finding(check) + " [" + names.get(i));
                }
            }
        }
        passed.removeAll(others);
        if (passed.isEmpty() && alike.isEmpty()) {
            return;
        }
        print("");
        printLine("Checks of " + results.size() + " runs:");
        if (!passed.isEmpty()) {
            printLine("  pass     " + String.join(", ", passed));
        }
        alike.values()
                .forEach(same ->
                        printLine(same.get(0) + (same.size() > 1 ? ", and " + (same.size() - 1) + " more]" : "]")));
    }

    private void printChecksApart(List<RunResult> results, List<String> names) {
        Map<List<String>, List<String>> runsByFindings = new LinkedHashMap<>();
        for (int i = 0; i < results.size(); i++) {
            runsByFindings
                    .computeIfAbsent(findings(results.get(i)), unused -> new ArrayList<>())
                    .add(names.get(i));
        }
        runsByFindings.remove(List.<String>of());
        runsByFindings.forEach((findings, runs) -> {
            print("");
            printLine("Checks of "
                    + (runs.size() > 3
                            ? runs.size() + (runs.size() == results.size() ? " runs" : " runs, from " + runs.get(0))
                            : String.join("; ", runs))
                    + ":");
            findings.forEach(this::printLine);
        });
    }

    /** A short paragraph for each comparison, and a blank line. */
    public void compare(List<Comparison> comparisons) {
        print(comparisons.isEmpty() ? "" : ComparisonText.plain(comparisons) + "\n");
    }

    public void conclude(Reports.Verdicts verdicts) {
        compare(verdicts.comparisons());
        verdicts.rankings().forEach(ranking -> print(RankingText.plain(ranking)));
    }

    /** Every check with its detail, as {@code doctor} shows them. */
    public void checks(List<Check> checks) {
        checks.forEach(check -> printLine(finding(check)));
    }

    private void printLine(String line) {
        screen.status("");
        screen.println(Logging.scrub(line));
    }

    private static boolean isTest(RunResult result) {
        return OperationsWorkload.isTest(result.spec().workload());
    }

    /** A test's checks are its result, so each gets a line. */
    private static List<String> findings(RunResult result) {
        List<Check> checks = result.checks();
        if (isTest(result)) {
            return checks.stream().map(Terminal::finding).toList();
        }
        List<String> lines = new ArrayList<>();
        List<String> passed = checks.stream()
                .filter(check -> check.verdict() == Check.Verdict.PASS)
                .map(Check::name)
                .toList();
        if (!passed.isEmpty()) {
            lines.add("  pass     " + String.join(", ", passed));
        }
        checks.stream()
                .filter(check -> check.verdict() != Check.Verdict.PASS)
                .map(Terminal::finding)
                .forEach(lines::add);
        return lines;
    }

    private static String finding(Check check) {
        return String.format(Locale.ROOT, "  %-8s %s: %s", check.verdict(), check.name(), check.detail());
    }

    private static String bar(double progress) {
        if (Double.isNaN(progress)) {
            return "";
        }
        double done = Math.max(0, Math.min(1, progress));
        int filled = (int) (done * BAR_LENGTH);
        return " [" + "#".repeat(filled) + ".".repeat(BAR_LENGTH - filled) + "] " + (int) (done * 100) + "%";
    }

    /** The figure that the earliest of these endings finds. */
    private static Optional<Double> first(Figures figures, String... endings) {
        return Arrays.stream(endings)
                .flatMap(ending -> figures.values().entrySet().stream()
                        .filter(figure -> figure.getKey().endsWith(ending)))
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
