package io.openmessaging.benchmark.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.Ranking;
import io.openmessaging.benchmark.report.html.HtmlReport;
import io.openmessaging.benchmark.spi.BenchmarkException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes the files that describe a set of runs as a whole. */
public final class Reports {
    public static final String COMPARISON = "comparison.json";
    public static final String SUMMARY = "summary.csv";
    public static final String PAGE = "report.html";

    /** The content of {@code comparison.json}. */
    record Verdicts(List<Comparison> comparisons, List<Ranking> rankings) {}

    private Reports() {}

    /** Replaces the reports in the folder. */
    public static void write(Findings findings, Path folder) {
        try {
            Files.createDirectories(folder.toAbsolutePath());
            new ObjectMapper()
                    .writerWithDefaultPrettyPrinter()
                    .writeValue(
                            folder.resolve(COMPARISON).toFile(),
                            new Verdicts(findings.comparisons(), findings.rankings()));
            Files.write(folder.resolve(SUMMARY), SummaryCsv.of(findings).getBytes(StandardCharsets.UTF_8));
            HtmlReport.write(folder.resolve(PAGE), findings);
        } catch (IOException e) {
            throw new BenchmarkException(
                    "Cannot write the reports in " + folder + ": " + BenchmarkException.describe(e), e);
        }
    }
}
