package io.openmessaging.benchmark.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Comparisons;
import io.openmessaging.benchmark.analysis.Ranking;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.Sides;
import io.openmessaging.benchmark.report.html.HtmlReport;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Writes the files that describe a set of runs as a whole. */
public final class Reports {
    public static final String COMPARISON = "comparison.json";
    public static final String SUMMARY = "summary.csv";
    public static final String PAGE = "report.html";

    /**
     * What the reader asked for.
     *
     * @param byLabels see {@link Sides#of}
     * @param metric the figure that verdicts are about; when empty, the usual one for the kind of run
     */
    public record Options(List<String> byLabels, Optional<String> metric) {}

    /** The content of {@code comparison.json}. */
    public record Verdicts(List<Comparison> comparisons, List<Ranking> rankings) {}

    private Reports() {}

    /** Replaces the reports in the folder, and returns the verdicts that they hold. */
    public static Verdicts write(List<RunResult> runs, Options options, Path folder) {
        List<Side> sides = Sides.of(runs, options.byLabels());
        List<Comparison> comparisons = Comparisons.of(sides, options.metric());
        List<Ranking> rankings = Ranking.of(sides, options.metric());
        try {
            Files.createDirectories(folder.toAbsolutePath());
            new ObjectMapper()
                    .writerWithDefaultPrettyPrinter()
                    .writeValue(folder.resolve(COMPARISON).toFile(), new Verdicts(comparisons, rankings));
            Files.write(
                    folder.resolve(SUMMARY),
                    SummaryCsv.of(runs, sides, comparisons).getBytes(StandardCharsets.UTF_8));
            HtmlReport.write(folder.resolve(PAGE), sides, options.metric());
        } catch (IOException e) {
            throw new BenchmarkException(
                    "Cannot write the reports in " + folder + ": " + BenchmarkException.describe(e), e);
        }
        return new Verdicts(comparisons, rankings);
    }
}
