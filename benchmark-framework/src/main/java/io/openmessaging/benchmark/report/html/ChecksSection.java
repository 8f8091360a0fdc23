package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.report.wording.RunText;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.Check;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Whether the figures can be believed: the runs that broke, then each check with its worst findings first. */
final class ChecksSection {
    private static final int MAX_DETAILS = 4;

    private static final List<String> HEADINGS = List.of("Check", "Verdict", "Finding", "Run");

    private record CheckOfRun(NamedRun run, Check check) {
        boolean isRoutine() {
            return check.verdict() == Check.Verdict.PASS;
        }
    }

    private ChecksSection() {}

    static List<Block> blocks(Findings findings) {
        List<NamedRun> runs = findings.runsBySide();
        List<List<Cell>> rows = new ArrayList<>();
        Map<String, List<CheckOfRun>> byName = new LinkedHashMap<>();
        for (NamedRun run : runs) {
            RunResult result = run.result();
            if (result.status() != Status.COMPLETED || result.summary().isEmpty()) {
                String detail = Objects.requireNonNullElse(
                        result.failure(), "The run " + RunText.flaw(run).orElse("") + ".");
                rows.add(List.of(Cell.of("run"), Cell.standing(run), Cell.of(detail), Cell.link(run)));
            }
            result.checks()
                    .forEach(check -> byName.computeIfAbsent(check.name(), name -> new ArrayList<>())
                            .add(new CheckOfRun(run, check)));
        }
        for (Check.Verdict verdict :
                List.of(Check.Verdict.FAIL, Check.Verdict.WARN, Check.Verdict.UNKNOWN, Check.Verdict.PASS)) {
            byName.values()
                    .forEach(all -> rows.addAll(rows(
                            all.stream()
                                    .filter(finding -> finding.check().verdict() == verdict)
                                    .toList(),
                            runs.size())));
        }
        List<Block> blocks = new ArrayList<>();
        if (runs.size() == 1 && !rows.isEmpty()) {
            blocks.add(Table.of(
                    null,
                    HEADINGS.subList(0, 3),
                    rows.stream().map(row -> row.subList(0, 3)).toList()));
        } else if (!rows.isEmpty()) {
            blocks.add(Table.of(null, HEADINGS, rows));
        }
        List<List<Cell>> telling = byName.values().stream()
                .flatMap(List::stream)
                .filter(finding -> !finding.isRoutine())
                .map(finding -> row(List.of(finding), Cell.of(finding.check().detail()), runs.size()))
                .toList();
        if (runs.size() > 1 && telling.size() > MAX_DETAILS) {
            blocks.add(new Block.Fold(
                    "findings",
                    "Run by run, without the routine passes",
                    null,
                    List.of(Table.of(null, HEADINGS, telling))));
        }
        long unchecked =
                runs.stream().filter(run -> run.result().checks().isEmpty()).count();
        if (unchecked > 0) {
            blocks.add(
                    Block.callout(
                            Check.Verdict.WARN,
                            (runs.size() == 1
                                            ? "This run has"
                                            : unchecked + " of " + runs.size() + " runs "
                                                    + (unchecked == 1 ? "has" : "have"))
                                    + " no checks, so nothing says whether the rate was reached, messages were lost or the generator was the limit."));
        }
        return blocks;
    }

    /** The findings of one check and one verdict. A few that differ get a row each, unless they are routine passes. */
    private static List<List<Cell>> rows(List<CheckOfRun> alike, int runs) {
        Map<Check, List<CheckOfRun>> byDetail = alike.stream()
                .collect(Collectors.groupingBy(CheckOfRun::check, LinkedHashMap::new, Collectors.toList()));
        if (byDetail.size() > 1
                && (byDetail.size() > MAX_DETAILS || alike.get(0).isRoutine())) {
            Cell example = Cell.of(alike.get(0).check().detail())
                    .with("(in " + alike.get(0).run().name() + ")");
            return List.of(row(alike, example, runs));
        }
        return byDetail.values().stream()
                .map(same -> row(same, Cell.of(same.get(0).check().detail()), runs))
                .toList();
    }

    private static List<Cell> row(List<CheckOfRun> alike, Cell detail, int runs) {
        Check check = alike.get(0).check();
        String all = runs == 2 ? "both" : "all " + runs;
        Cell where = alike.size() == 1
                ? Cell.link(alike.get(0).run())
                : Cell.of(alike.size() == runs ? all : alike.size() + " of " + runs)
                        .linkedTo("runs");
        return List.of(Cell.of(check.name()), Cell.verdict(check), detail, where);
    }
}
