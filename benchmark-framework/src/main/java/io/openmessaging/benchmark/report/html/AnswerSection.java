package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.config.Aim;
import io.openmessaging.benchmark.config.OperationsWorkload;
import io.openmessaging.benchmark.result.Bottleneck;
import io.openmessaging.benchmark.result.Phase;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What the page leads with: the answer, its figures, and all that limits it. */
final class AnswerSection implements Section {
    private static final int MAX_BOTTLENECKS = 3;

    @Override
    public String title() {
        return "Answer";
    }

    @Override
    public List<Block> blocks(Findings findings) {
        List<Findings> parts = findings.parts();
        List<String> sentences = new Sentences(findings).answer();
        List<Block> blocks = new ArrayList<>();
        findings.sides().stream()
                .flatMap(side -> Stream.of(
                        side.aim().question(), parts.isEmpty() ? side.aim().partQuestion() : ""))
                .filter(question -> !question.isEmpty())
                .distinct()
                .forEach(question -> blocks.add(Block.note(question)));
        blocks.add(new Block.Paragraph("headline", sentences.get(0)));
        parts.forEach(part -> blocks.addAll(answerOf(part)));
        if (findings.isMixed()) {
            blocks.addAll(tests(findings));
        }
        sentences.stream().skip(1).map(Block::text).forEach(blocks::add);
        if (findings.sides().size() == 1) {
            blocks.addAll(tiles(findings.sides().get(0), findings.measures()));
        }
        blocks.addAll(bottlenecks(findings));
        blocks.addAll(Caveats.of(findings));
        return blocks;
    }

    private static List<Block> answerOf(Findings part) {
        Aim aim = part.sides().get(0).aim();
        return List.of(
                new Block.Paragraph(
                        "part", aim.part() + (aim.partQuestion().isEmpty() ? "" : ": " + aim.partQuestion())),
                Block.text(String.join(" ", new Sentences(part).answer())));
    }

    private static List<Block> tests(Findings findings) {
        List<List<Cell>> rows = new ArrayList<>();
        for (Side side : findings.sides()) {
            Run worst = Run.worst(findings.runs(side));
            Measure measure = findings.measure(side);
            Cell figure = Score.of(side, measure)
                    .map(score -> score.isValid()
                            ? Cell.of(score.amount())
                                    .with(measure.phrase() + (score.isThin() ? ", of too few samples" : ""))
                            : Cell.of("not valid").with(Objects.toString(score.flaw())))
                    .orElse(Cell.of("none"));
            rows.add(List.of(
                    Cell.of(side.name()).linkedTo(worst.id()),
                    worst.outcome(),
                    OperationsWorkload.isTest(side.spec().workload()) ? Cell.of(worst.passes()) : figure));
        }
        return List.of(Table.of(null, List.of("Test", "Verdict", "Figure"), rows));
    }

    /** What limited each of a few sides, or the best of many. */
    private static List<Block> bottlenecks(Findings findings) {
        List<Side> sides = findings.sides();
        if (sides.size() > MAX_BOTTLENECKS) {
            sides = findings.isMixed()
                    ? List.of()
                    : Score.best(Score.of(sides, findings.measure(sides.get(0)))).map(Score::side).stream()
                            .toList();
        }
        List<Block> blocks = new ArrayList<>();
        for (Side side : sides) {
            findings.runs(side).stream()
                    .filter(run -> run.flaw().isEmpty())
                    .limit(1)
                    .forEach(run -> blocks.addAll(bottlenecks(run)));
        }
        return blocks;
    }

    private static List<Block> bottlenecks(Run run) {
        List<Phase> phases = run.result().measuredPhases();
        List<Block> blocks = new ArrayList<>();
        for (Phase phase : phases) {
            Bottleneck found = phase.bottleneck();
            // Of several phases, the ones that held their rate must not stand alone.
            if (found != null && (phases.size() > 1 || !found.limits().contains(Bottleneck.Limit.UNKNOWN))) {
                blocks.add(Block.text("Bottleneck of " + run.name() + (phases.size() > 1 ? ", " + phase.name() : "")
                        + ": " + found.detail() + "."));
            }
        }
        return blocks;
    }

    private static List<Block> tiles(Side side, Measures measures) {
        List<Score> scores = measures.main().stream()
                .flatMap(measure -> Score.of(side, measure).stream())
                .filter(Score::isValid)
                .toList();
        if (scores.isEmpty()) {
            return List.of();
        }
        Block tiles = new Block.Tiles(scores.stream()
                .map(score -> new Block.Tile(
                        score.measure().title(), score.number(), score.measure().unit()))
                .toList());
        return scores.stream().anyMatch(Score::isThin) ? List.of(tiles, Block.note(Measure.THIN_NOTE)) : List.of(tiles);
    }
}
