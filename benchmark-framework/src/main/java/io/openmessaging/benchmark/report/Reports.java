package io.openmessaging.benchmark.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.openmessaging.benchmark.analysis.Comparison;
import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.Ranking;
import io.openmessaging.benchmark.analysis.choice.Choice;
import io.openmessaging.benchmark.report.gate.GateCase;
import io.openmessaging.benchmark.report.gate.JUnitXml;
import io.openmessaging.benchmark.report.html.HtmlReport;
import io.openmessaging.benchmark.result.WholeFile;
import io.openmessaging.benchmark.study.ResultsFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes the files that describe a set of runs as a whole. */
public final class Reports {
    /** The content of {@code comparison.json}. */
    record Verdicts(
            List<Comparison> comparisons,
            List<Ranking> rankings,
            ChoiceJson.@Nullable Chosen choice,
            List<ChoiceJson> choices) {}

    private Reports() {}

    /** Returns where earlier reports went, if the folder had any. */
    public static Optional<Path> write(Findings findings, ResultsFolder folder) throws IOException {
        List<ChoiceJson> choices =
                Choice.of(findings).stream().map(ChoiceJson::of).toList();
        byte[] verdicts = new ObjectMapper()
                .writerWithDefaultPrettyPrinter()
                .writeValueAsBytes(new Verdicts(
                        findings.comparisons(),
                        findings.rankings(),
                        choices.isEmpty() ? null : choices.get(0).choice(),
                        choices));
        Optional<Path> aside = folder.setReportsAside();
        WholeFile.write(folder.path().resolve(ResultsFolder.COMPARISON), verdicts);
        WholeFile.write(
                folder.path().resolve(ResultsFolder.SUMMARY),
                SummaryCsv.of(findings).getBytes(StandardCharsets.UTF_8));
        List<GateCase> cases = GateCase.of(findings);
        if (!cases.isEmpty()) {
            WholeFile.write(folder.path().resolve(ResultsFolder.OBJECTIVES), JUnitXml.of(cases));
        }
        HtmlReport.write(folder.path().resolve(ResultsFolder.PAGE), findings);
        folder.removeLiveScript();
        return aside;
    }
}
