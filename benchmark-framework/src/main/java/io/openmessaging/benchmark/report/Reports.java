package io.openmessaging.benchmark.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.Ranking;
import io.openmessaging.benchmark.report.html.HtmlReport;
import io.openmessaging.benchmark.result.WholeFile;
import io.openmessaging.benchmark.study.ResultsFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Writes the files that describe a set of runs as a whole. */
public final class Reports {
    /** The content of {@code comparison.json}. */
    record Verdicts(List<Comparison> comparisons, List<Ranking> rankings) {}

    private Reports() {}

    public static void write(Findings findings, ResultsFolder folder) throws IOException {
        byte[] verdicts = new ObjectMapper()
                .writerWithDefaultPrettyPrinter()
                .writeValueAsBytes(new Verdicts(findings.comparisons(), findings.rankings()));
        folder.setReportsAside();
        WholeFile.write(folder.path().resolve(ResultsFolder.COMPARISON), verdicts);
        WholeFile.write(
                folder.path().resolve(ResultsFolder.SUMMARY),
                SummaryCsv.of(findings).getBytes(StandardCharsets.UTF_8));
        HtmlReport.write(folder.path().resolve(ResultsFolder.PAGE), findings);
    }
}
