package io.openmessaging.benchmark.report.terminal;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.analysis.answer.Answer;
import io.openmessaging.benchmark.report.wording.AnswerText;
import io.openmessaging.benchmark.report.wording.ChoiceText;
import io.openmessaging.benchmark.report.wording.FaultTable;
import io.openmessaging.benchmark.report.wording.KeyFigureTable;
import io.openmessaging.benchmark.report.wording.RunText;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.result.Bottleneck;
import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The end of the terminal by default: the few figures that bear on the answer, what needs action, and the answer. */
final class Digest {
    private static final int MAX_FAILURES = 3;

    private Digest() {}

    /** Paragraphs, each followed by an empty line. */
    static List<String> evidence(Findings findings, Answer answer) {
        List<String> notes = new ArrayList<>(bottleneck(findings));
        CheckLines.unknown(answer.runs()).ifPresent(notes::add);
        notes.addAll(RunText.methodNotes(findings.runs()));
        return Stream.of(
                        KeyFigureTable.of(findings, answer).map(Digest::lines).orElse(List.of()),
                        answer.costs().stream()
                                .flatMap(cost -> BillLines.of(cost).stream())
                                .toList(),
                        FaultTable.of(findings).map(Digest::lines).orElse(List.of()),
                        answer.choices().stream()
                                .flatMap(choice -> ChoiceText.points(choice).stream())
                                .toList(),
                        notes,
                        needingAction(answer.runs()))
                .filter(paragraph -> !paragraph.isEmpty())
                .flatMap(paragraph -> Stream.concat(paragraph.stream(), Stream.of("")))
                .toList();
    }

    /** Figures go by their names here, which are short, and which flags take. */
    private static List<String> lines(KeyFigureTable figures) {
        TextTable table = new TextTable();
        table.add("", figures.figures().stream().map(Metric::name).toList());
        figures.rows().forEach(table::add);
        return Stream.concat(table.lines().stream(), figures.notes().stream()).toList();
    }

    private static List<String> lines(FaultTable faults) {
        TextTable table = new TextTable();
        table.add("", faults.columns().stream().map(FaultTable.Column::heading).toList());
        table.add("", faults.columns().stream().map(FaultTable.Column::unit).toList());
        for (FaultTable.Row row : faults.rows()) {
            table.add(row.label(), row.cells());
            if (!String.join("", row.ranges()).isEmpty()) {
                table.add("  range", row.ranges());
            }
        }
        return Stream.concat(table.lines().stream(), faults.notes().stream()).toList();
    }

    /** Of a lone side that went as fast as it could, or was held back. */
    private static List<String> bottleneck(Findings findings) {
        List<String> lines = new ArrayList<>();
        if (findings.sides().size() == 1) {
            NamedRun run = findings.runs().get(0);
            run.bottlenecks().forEach((phase, found) -> {
                if (phase.targetRate() == null || !found.limits().contains(Bottleneck.Limit.NONE)) {
                    lines.add("Bottleneck" + (run.bottlenecks().size() > 1 ? " of " + phase.name() : "") + ": "
                            + found.detail());
                }
            });
        }
        return lines;
    }

    private static List<String> needingAction(List<NamedRun> runs) {
        List<String> lines = new ArrayList<>(CheckLines.needingAction(runs));
        List<NamedRun> broken = runs.stream()
                .filter(run -> !run.result().completed() || run.summary().isEmpty())
                .toList();
        broken.stream().limit(MAX_FAILURES).forEach(run -> lines.add("  " + RunText.breakdown(run)));
        if (broken.size() > MAX_FAILURES) {
            lines.add("  " + (broken.size() - MAX_FAILURES) + " more runs gave no result");
        }
        if (!lines.isEmpty()) {
            lines.add(0, "Needs action:");
        }
        return lines;
    }

    /** The parts' answers, and last the whole's. */
    static List<String> answer(Findings findings, Answer answer) {
        List<String> lines = new ArrayList<>();
        answer.parts().forEach(part -> lines.add(part.name() + ": " + AnswerText.of(part, answer)));
        if (!lines.isEmpty()) {
            lines.add("");
        }
        lines.addAll(answer.questions());
        lines.addAll(AnswerText.of(answer));
        AnswerText.settings(answer).forEach((caption, flags) -> lines.add(caption + ": " + flags));
        AnswerText.scope(answer).ifPresent(lines::add);
        if (!findings.damaged().isEmpty()) {
            lines.add("This leaves out " + Text.count(findings.damaged().size(), "damaged result")
                    + ", which could change it.");
        }
        return lines;
    }
}
