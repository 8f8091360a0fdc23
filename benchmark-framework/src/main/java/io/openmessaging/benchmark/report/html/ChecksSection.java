package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.result.RunResult;
import io.openmessaging.benchmark.result.Status;
import io.openmessaging.benchmark.spi.Check;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Whether the figures can be believed: the runs that broke, then each check with its worst findings first. */
final class ChecksSection implements Section {
    private static final int MAX_DETAILS = 4;

    private record Finding(Run run, Check check) {}

    @Override
    public String title() {
        return "Checks";
    }

    @Override
    public List<Block> blocks(Findings findings) {
        List<Run> runs = findings.runs();
        List<List<Cell>> rows = new ArrayList<>();
        Map<String, List<Finding>> byName = new LinkedHashMap<>();
        for (Run run : runs) {
            RunResult result = run.result();
            if (result.status() != Status.COMPLETED || result.summary().isEmpty()) {
                String detail = Objects.requireNonNullElse(
                        result.failure(), "The run " + run.flaw().orElse("") + ".");
                rows.add(List.of(Cell.of("run"), run.outcome(), Cell.of(detail), run.link()));
            }
            result.checks()
                    .forEach(check -> byName.computeIfAbsent(check.name(), name -> new ArrayList<>())
                            .add(new Finding(run, check)));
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
                    List.of("Check", "Verdict", "Finding"),
                    rows.stream().map(row -> row.subList(0, 3)).toList()));
        } else if (!rows.isEmpty()) {
            blocks.add(Table.of(null, List.of("Check", "Verdict", "Finding", "Run"), rows));
        }
        long unchecked =
                runs.stream().filter(run -> run.result().checks().isEmpty()).count();
        if (unchecked > 0) {
            blocks.add(
                    Block.callout(
                            Tone.WARN,
                            (runs.size() == 1
                                            ? "This run has"
                                            : unchecked + " of " + runs.size() + " runs "
                                                    + (unchecked == 1 ? "has" : "have"))
                                    + " no checks, so nothing says whether the rate was reached, messages were lost or the generator was the limit."));
        }
        return blocks;
    }

    /** The findings of one check and one verdict. A few that differ get a row each, unless they are routine passes. */
    private static List<List<Cell>> rows(List<Finding> alike, int runs) {
        if (alike.isEmpty()) {
            return List.of();
        }
        Check first = alike.get(0).check();
        Cell name = Cell.of(first.name());
        Cell verdict = Cell.verdict(Tone.of(first.verdict()), first.verdict().toString());
        boolean same = alike.stream().allMatch(finding -> finding.check().equals(first));
        boolean telling = first.verdict() != Check.Verdict.PASS || first.name().equals("bottleneck");
        if (alike.size() == 1 || (!same && telling && alike.size() <= MAX_DETAILS)) {
            return alike.stream()
                    .map(finding -> List.of(
                            name,
                            verdict,
                            Cell.of(finding.check().detail()),
                            finding.run().link()))
                    .toList();
        }
        Cell detail = same
                ? Cell.of(first.detail())
                : Cell.of(first.detail()).with("(in " + alike.get(0).run().name() + ")");
        return List.of(List.of(
                name,
                verdict,
                detail,
                Cell.of(alike.size() == runs ? "all " + runs : alike.size() + " of " + runs)
                        .linkedTo("runs")));
    }
}
