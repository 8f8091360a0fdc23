package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.analysis.Score;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.WorkloadFindings;
import io.openmessaging.benchmark.analysis.answer.Answer;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.report.wording.AnswerText;
import io.openmessaging.benchmark.report.wording.FaultTable;
import io.openmessaging.benchmark.report.wording.FigureText;
import io.openmessaging.benchmark.report.wording.KeyFigureTable;
import io.openmessaging.benchmark.report.wording.RunText;
import io.openmessaging.benchmark.report.wording.Text;
import io.openmessaging.benchmark.result.Bottleneck;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.spi.Metric;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the page leads with: the answer, its figures, and all that limits it. */
final class AnswerSection {
    private static final int MAX_BOTTLENECKS = 3;
    private static final int MAX_FLAWS = 3;

    private AnswerSection() {}

    static List<Block> blocks(Findings findings) {
        Answer answer = Answer.of(findings);
        List<String> sentences = AnswerText.of(answer);
        List<Block> blocks = new ArrayList<>();
        answer.questions().forEach(question -> blocks.add(new Block.Paragraph("question", question)));
        blocks.add(new Block.Paragraph("headline", sentences.get(0)));
        sentences.stream().skip(1).map(Block::text).forEach(blocks::add);
        AnswerText.settings(answer).forEach((caption, flags) -> blocks.add(new Block.Code(caption, flags)));
        AnswerText.scope(answer).ifPresent(text -> blocks.add(Block.callout(Check.Verdict.UNKNOWN, text)));
        for (Answer.Part part : answer.parts()) {
            blocks.add(new Block.Paragraph(
                    "part", part.name() + (part.question().isEmpty() ? "" : ": " + part.question())));
            blocks.add(Block.text(AnswerText.of(part, answer)));
        }
        FaultTable.of(findings).ifPresent(table -> blocks.addAll(FaultsSection.costs(table)));
        KeyFigureTable.of(findings, answer)
                .ifPresent(table -> blocks.addAll(figures(
                        table,
                        findings.sides().size() == 1
                                && table.rows().size() == 1
                                && findings.worstRun(findings.sides().get(0)).isValid())));
        if (answer.choices().isEmpty()) {
            blocks.addAll(bottlenecks(findings));
        }
        if (!findings.damaged().isEmpty()) {
            blocks.add(Block.callout(
                    Check.Verdict.FAIL,
                    "This page lacks " + Text.count(findings.damaged().size(), "damaged result")
                            + ", which could change its answer: " + Text.list(findings.damaged()) + "."));
        }
        flaws(answer.runs()).forEach(text -> blocks.add(Block.callout(Check.Verdict.FAIL, text)));
        warnings(findings, answer.runs()).forEach(text -> blocks.add(Block.callout(Check.Verdict.WARN, text)));
        RunText.systems(findings.runs()).ifPresent(text -> blocks.add(Block.note(text)));
        RunText.methodNotes(findings.runs()).forEach(text -> blocks.add(Block.note(text)));
        return blocks;
    }

    /** Tiles for a lone side whose figures are a result, and otherwise a table. */
    private static List<Block> figures(KeyFigureTable table, boolean alone) {
        List<Metric> figures = table.figures();
        List<Map.Entry<String, List<String>>> rows = List.copyOf(table.rows().entrySet());
        Columns<Map.Entry<String, List<String>>> columns = new Columns<>(rows).add("", row -> Cell.of(row.getKey()));
        List<Block.Tile> tiles = new ArrayList<>();
        for (int i = 0; i < figures.size(); i++) {
            int column = i;
            Metric figure = figures.get(i);
            columns.number(FigureText.heading(figure), row -> row.getValue().get(column));
            tiles.add(new Block.Tile(
                    FigureText.title(figure), rows.get(0).getValue().get(i), figure.unit()));
        }
        return Stream.concat(
                        Stream.of(alone ? new Block.Tiles(tiles) : columns.titled(null)),
                        table.notes().stream().map(Block::note))
                .toList();
    }

    /** What limited each of a few sides, or the best of many. */
    private static List<Block> bottlenecks(Findings findings) {
        List<Side> sides = findings.sides();
        if (sides.size() > MAX_BOTTLENECKS) {
            WorkloadFindings workload = findings.workloads().get(0);
            sides =
                    Score.best(workload.scores(workload.judged()))
                            .filter(best -> !findings.isMixed())
                            .map(Score::side)
                            .stream()
                            .toList();
        }
        List<Block> blocks = new ArrayList<>();
        for (NamedRun run : sides.stream()
                .flatMap(side ->
                        findings.runs(side).stream().filter(NamedRun::isValid).limit(1))
                .toList()) {
            boolean several = run.result().measuredPhases().size() > 1;
            run.bottlenecks().forEach((phase, found) -> {
                // Of several phases, the ones that held their rate must not stand alone.
                if (several || !found.limits().contains(Bottleneck.Limit.UNKNOWN)) {
                    blocks.add(Block.text("Bottleneck of " + run.name() + (several ? ", " + phase.name() : "") + ": "
                            + found.detail() + "."));
                }
            });
        }
        return blocks;
    }

    private static Stream<String> flaws(List<NamedRun> runs) {
        List<NamedRun> flawed = runs.stream().filter(run -> !run.isValid()).toList();
        Stream<String> first = flawed.stream()
                .limit(MAX_FLAWS)
                .map(run -> run.name() + " " + RunText.flaw(run).orElseThrow()
                        + (run.summary().isEmpty() ? "." : "; its figures are not a result.")
                        + (run.result().failure() == null
                                ? ""
                                : " " + run.result().failure()));
        String total = "In all, " + flawed.size() + " of " + runs.size() + " runs are not valid; see the checks.";
        return flawed.size() > MAX_FLAWS ? Stream.concat(first, Stream.of(total)) : first;
    }

    private static Stream<String> warnings(Findings findings, List<NamedRun> runs) {
        List<String> others = runs.stream()
                .flatMap(run -> run.checks(Check.Verdict.WARN).stream())
                .filter(check -> Collections.disjoint(
                        check.findings(), List.of(Check.Finding.SATURATED, Check.Finding.EMULATED)))
                .map(Check::name)
                .distinct()
                .toList();
        String warn =
                "The " + Text.list(others) + (others.size() == 1 ? " check warns" : " checks warn") + "; see below.";
        Predicate<NamedRun> thin = run -> findings.sides().size() > 1
                && Figures.isThin(findings.workload(run.side()).judged().name(), run.summary());
        return Stream.of(
                        RunText.ifAny(
                                runs,
                                run -> run.result().found(Check.Finding.CONSUMERS_BEHIND),
                                "Saturated%s: consumers fell behind, so their latencies describe a queue."),
                        RunText.ifAny(
                                runs,
                                run -> run.result().found(Check.Finding.SATURATED)
                                        && !run.result().found(Check.Finding.CONSUMERS_BEHIND),
                                "Saturated%s: the target rate was not reached, so latencies describe a queue."),
                        RunText.ifAny(
                                runs,
                                run -> run.result().environment().emulated(),
                                "Emulated CPU%s: these figures show function, and never speed."),
                        others.isEmpty() ? Stream.<String>empty() : Stream.of(warn),
                        RunText.ifAny(
                                runs, thin, "The percentile that is judged has too few samples%s; run for longer."))
                .flatMap(Function.identity());
    }
}
