package io.openmessaging.benchmark.report.terminal;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.analysis.Ranking;
import io.openmessaging.benchmark.analysis.answer.Answer;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.metrics.Declarations;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.metrics.Interval;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.report.wording.ComparisonText;
import io.openmessaging.benchmark.report.wording.FigureText;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.result.PhaseKind;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.text.Numbers;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a person sees: a progress bar during each run, and the figures and checks at the end. */
public final class Terminal implements RunListener {
    private static final int BAR_LENGTH = 10;
    private static final int MAX_RUN_LENGTH = 18;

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
        screen.status((run.isEmpty() ? "" : run + ": ") + Logging.scrub(description));
    }

    @Override
    public void phaseStarted(PhaseKind kind, Duration planned) {
        phase = kind.name();
        step(phase);
    }

    @Override
    public void interval(Interval interval, double progress) {
        Figures figures = Figures.sample(interval);
        List<String> parts = new ArrayList<>(List.of(phase + bar(progress)));
        first(figures, Statistic.RATE, Names.ACKNOWLEDGED, Names.RECEIVED)
                .ifPresent(rate -> parts.add(Numbers.number(rate) + "/s"));
        first(figures, Statistic.P99, Names.END_TO_END, Names.END_TO_END_BY_TIMESTAMP, Names.PUBLISH)
                .ifPresent(ms -> parts.add("p99 " + Numbers.number(ms) + " ms"));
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

    /** The table of figures, the checks and the bottlenecks. */
    public void summarise(Findings findings) {
        screen.status("");
        List<NamedRun> runs = findings.runs();
        if (runs.isEmpty()) {
            return;
        }
        print("");
        if (!runs.stream().allMatch(run -> run.isTest() && run.result().completed())) {
            new SummaryTable(findings).lines().forEach(this::printLine);
        }
        CheckLines.of(runs).forEach(this::printLine);
        CheckLines.bottlenecks(runs).forEach(this::printLine);
    }

    /** A short paragraph for each comparison, and a blank line. */
    public void compare(List<Comparison> comparisons) {
        print(comparisons.isEmpty() ? "" : ComparisonText.plain(comparisons) + "\n");
    }

    /** Ends in the answer. Before it come either all the details, or the few that bear on it or need action. */
    public void conclude(Findings findings, boolean details) {
        Answer answer = Answer.of(findings);
        if (details) {
            summarise(findings);
            compare(findings.comparisons());
            findings.rankings().forEach(this::rank);
        } else {
            print("");
            Digest.evidence(findings, answer).forEach(this::printLine);
        }
        Digest.answer(findings, answer).forEach(this::printLine);
        print("");
    }

    private void rank(Ranking ranking) {
        TextTable table = new TextTable();
        Map<String, Function<Ranking.Place, String>> columns = FigureText.columns(ranking, ranking.metric());
        table.add("Ranking on " + ranking.workload(), List.copyOf(columns.keySet()));
        for (Ranking.Place place : ranking.places()) {
            List<String> cells =
                    columns.values().stream().map(cell -> cell.apply(place)).toList();
            table.add(String.format(Locale.ROOT, "%-4s%s", place.mark(), place.name()), cells);
        }
        table.lines().forEach(this::printLine);
        ranking.unranked().values().forEach(flaw -> printLine("Not ranked: " + flaw));
        print(ranking.note() + "\n");
    }

    /** Every check with its detail, as {@code doctor} shows them. */
    public void checks(List<Check> checks) {
        checks.forEach(check -> print(CheckLines.line(check)));
    }

    private void printLine(String line) {
        screen.status("");
        screen.println(Logging.scrub(line));
    }

    private static String bar(double progress) {
        if (Double.isNaN(progress)) {
            return "";
        }
        double done = Math.max(0, Math.min(1, progress));
        int filled = (int) (done * BAR_LENGTH);
        return " [" + "#".repeat(filled) + ".".repeat(BAR_LENGTH - filled) + "] " + (int) (done * 100) + "%";
    }

    /** This statistic of the first of these metrics that has it, or else of any. */
    private static Optional<Double> first(Figures figures, Statistic statistic, String... metrics) {
        Stream<String> any = figures.values().keySet().stream()
                .filter(name -> Declarations.statistic(name).equals(Optional.of(statistic))
                        && name.equals(Declarations.withoutSource(name)));
        return Stream.concat(Stream.of(metrics).map(statistic::of), any)
                .flatMap(name -> figures.get(name).stream())
                .findFirst();
    }
}
