package io.openmessaging.benchmark.report.terminal;

import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.analysis.Ranking;
import io.openmessaging.benchmark.analysis.answer.Answer;
import io.openmessaging.benchmark.config.RunSpec;
import io.openmessaging.benchmark.report.live.LiveState;
import io.openmessaging.benchmark.report.live.Moment;
import io.openmessaging.benchmark.report.wording.ComparisonText;
import io.openmessaging.benchmark.report.wording.FigureText;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.run.recording.RunListener;
import io.openmessaging.benchmark.spi.Check;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** What a person sees: how each run is going, and the figures and checks at the end. */
public final class Terminal implements RunListener {
    private static final boolean UNICODE = "UTF-8".equals(System.getProperty("native.encoding"));
    private static final int FIRST_LINES_SECONDS = 10;
    private static final int LATER_LINES_SECONDS = 60;

    private final Screen screen;
    private final boolean interactive;
    private boolean watching;
    private double nextLineSeconds;

    /** Only an interactive terminal gets a status, and with it any control code. */
    public Terminal(PrintStream out, boolean interactive) {
        this.screen = Screen.of(out, interactive);
        this.interactive = interactive;
    }

    @Override
    public void runStarted(RunSpec spec, Path folder) {
        Logging.hideSecretsOf(spec.driver());
    }

    /** Once there is a run, its steps come with its progress. */
    @Override
    public void step(String description) {
        if (!watching) {
            screen.status(width -> List.of(Logging.scrub(description)));
        }
    }

    /** A terminal gets small charts that stay in place, and anything else a line now and then. */
    public void show(LiveState state) {
        watching = true;
        List<Moment> moments = state.moments();
        double seconds = moments.isEmpty() ? 0 : moments.get(moments.size() - 1).to();
        if (interactive) {
            screen.status(width -> new Dashboard(state).lines(width, UNICODE));
        } else if (moments.isEmpty()) {
            nextLineSeconds = FIRST_LINES_SECONDS;
        } else if (seconds >= nextLineSeconds) {
            nextLineSeconds += seconds < LATER_LINES_SECONDS ? FIRST_LINES_SECONDS : LATER_LINES_SECONDS;
            screen.println(new Dashboard(state).plainLine());
        }
    }

    @Override
    public void runEnded(RunResult result) {
        clear();
    }

    @Override
    public void notice(String message) {
        Arrays.stream(Logging.scrub(message).split("\\R", -1)).forEach(screen::println);
    }

    @Override
    public void warning(String message) {
        notice("Warning: " + message);
    }

    /** Prints text of one or more lines, in place of the status. */
    public void print(String text) {
        clear();
        notice(text);
    }

    /** Takes the status away, until there is a new one. */
    public void clear() {
        screen.clearStatus();
    }

    /** The table of figures, the checks and the bottlenecks. */
    public void summarise(Findings findings) {
        clear();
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
            table.add(String.format(Locale.ROOT, "%-4s%s", ranking.markOf(place), place.name()), cells);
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
        clear();
        screen.println(Logging.scrub(line));
    }
}
