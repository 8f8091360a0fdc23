package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.analysis.RunCheck;
import io.openmessaging.benchmark.report.wording.RunText;
import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.spi.Check;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Whether the figures can be believed: the runs that broke, then each check with its worst findings first. */
final class ChecksSection {
    private static final int MAX_DETAILS = 4;

    private static final List<String> HEADINGS = List.of("Check", "Verdict", "Finding", "Run");

    private ChecksSection() {}

    static List<Block> blocks(Findings findings) {
        List<NamedRun> runs = findings.runsBySide();
        List<List<Cell>> rows = new ArrayList<>();

        for (NamedRun run : runs) {
            RunResult result = run.result();
            if (!result.completed() || result.summary().isEmpty()) {
                String detail = Objects.requireNonNullElse(
                        result.failure(), "The run " + RunText.flaw(run).orElse("") + ".");
                rows.add(List.of(Cell.of("run"), Cell.standing(run), Cell.of(detail), Cell.link(run)));
            }
        }
        List<RunCheck> all = new ArrayList<>(RunCheck.of(runs));
        List<String> names =
                all.stream().map(each -> each.check().name()).distinct().toList();
        all.sort(Comparator.comparingInt(each -> names.indexOf(each.check().name())));
        RunCheck.alike(all).stream()
                .sorted(Comparator.comparing(alike -> alike.get(0).check().verdict(), Comparator.reverseOrder()))
                .forEach(alike -> rows.addAll(rows(alike, runs.size())));
        List<Block> blocks = new ArrayList<>();
        if (!rows.isEmpty()) {
            int width = runs.size() == 1 ? 3 : 4;
            List<List<Cell>> shown =
                    rows.stream().map(row -> row.subList(0, width)).toList();
            blocks.add(Table.of(null, HEADINGS.subList(0, width), shown));
        }
        List<List<Cell>> telling = all.stream()
                .filter(finding -> !finding.passed())
                .map(finding -> row(List.of(finding), Cell.of(finding.check().detail()), runs.size()))
                .toList();
        if (runs.size() > 1 && telling.size() > MAX_DETAILS) {
            Block table = Table.of(null, HEADINGS, telling);
            blocks.add(Block.fold("findings", "Run by run, without the routine passes", List.of(table)));
        }
        long unchecked =
                runs.stream().filter(run -> run.result().checks().isEmpty()).count();
        if (unchecked > 0) {
            String some = unchecked + " of " + runs.size() + " runs " + (unchecked == 1 ? "has" : "have");
            String text = (runs.size() == 1 ? "This run has" : some)
                    + " no checks, so nothing says whether the rate was reached, messages were lost or the generator was the limit.";
            blocks.add(Block.callout(Check.Verdict.WARN, text));
        }
        return blocks;
    }

    /** The findings of one check and one verdict. A few that differ get a row each, unless they are routine passes. */
    private static List<List<Cell>> rows(List<RunCheck> alike, int runs) {
        Map<Check, List<RunCheck>> byDetail =
                alike.stream().collect(Collectors.groupingBy(RunCheck::check, LinkedHashMap::new, Collectors.toList()));
        if (byDetail.size() > 1
                && (byDetail.size() > MAX_DETAILS || alike.get(0).passed())) {
            Cell example = Cell.of(alike.get(0).check().detail())
                    .with("(in " + alike.get(0).run().name() + ")");
            return List.of(row(alike, example, runs));
        }
        return byDetail.values().stream()
                .map(same -> row(same, Cell.of(same.get(0).check().detail()), runs))
                .toList();
    }

    private static List<Cell> row(List<RunCheck> alike, Cell detail, int runs) {
        Check check = alike.get(0).check();
        String all = runs == 2 ? "both" : "all " + runs;
        Cell where = alike.size() == 1
                ? Cell.link(alike.get(0).run())
                : Cell.of(alike.size() == runs ? all : alike.size() + " of " + runs)
                        .linkedTo("runs");
        return List.of(Cell.of(check.name()), Cell.verdict(check), detail, where);
    }
}
