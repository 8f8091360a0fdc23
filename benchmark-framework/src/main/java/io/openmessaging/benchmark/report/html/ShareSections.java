package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.Findings;
import io.openmessaging.benchmark.analysis.MainFigures;
import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.analysis.Side;
import io.openmessaging.benchmark.analysis.detail.Share;
import io.openmessaging.benchmark.analysis.detail.TypicalRun;
import io.openmessaging.benchmark.metrics.Names;
import io.openmessaging.benchmark.metrics.Statistic;
import io.openmessaging.benchmark.report.wording.FigureText;
import io.openmessaging.benchmark.report.wording.RunText;
import io.openmessaging.benchmark.result.RunResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The figures of each stream, group and worker, so that a slow one does not hide in the sum. */
final class ShareSections {
    private static final int MAX_OPEN_ROWS = 16;
    private static final int MAX_OPEN_TABLES = 4;

    private ShareSections() {}

    static List<Block> streams(Findings findings) {
        return section(findings, "Stream or group", "streams", Share::ofTraffic);
    }

    static List<Block> workers(Findings findings) {
        return section(findings, "Worker", "workers", Share::ofWorkers);
    }

    /** A table for the typical run of each side. A long one opens on its slowest rows. */
    private static List<Block> section(
            Findings findings, String heading, String id, Function<RunResult, List<Share>> split) {
        List<String> latencies =
                findings.figures().latencies().stream().map(Statistic.P99::of).toList();
        List<Block> blocks = new ArrayList<>();
        for (Side side : findings.sides()) {
            NamedRun run = TypicalRun.of(findings, side);
            List<Share> shares = split.apply(run.result());
            String caption = !run.isValid()
                    ? run.name() + " (" + RunText.standing(run) + ")"
                    : findings.runs().size() > 1 ? run.name() : null;
            if (shares.size() <= MAX_OPEN_ROWS) {
                blocks.addAll(table(heading, caption, shares, findings));
            } else {
                List<Share> slowest = shares.stream()
                        .sorted(Comparator.comparingDouble(share -> -share.worst(latencies)))
                        .limit(MAX_OPEN_ROWS / 2)
                        .toList();
                String which = "The " + slowest.size() + " slowest of " + shares.size()
                        + (caption == null ? "" : ", in " + caption);
                blocks.addAll(table(heading, which, slowest, findings));
                blocks.add(Block.fold(
                        run.id() + "-" + id, "All " + shares.size(), table(heading, null, shares, findings)));
            }
        }
        return Block.foldIf(
                findings.sides().size() > MAX_OPEN_TABLES, "every-side-" + id, "A typical run of each side", blocks);
    }

    private static List<Block> table(String heading, @Nullable String caption, List<Share> shares, Findings findings) {
        MainFigures figures = findings.figures();
        FigureText cells = Table.figureCells();
        Columns<Share> table = new Columns<>(shares).add(heading, share -> Cell.setting(share.name()));
        Stream.of(
                        figures.activities().stream().map(Statistic.RATE::of),
                        figures.latencies().stream().map(Statistic.P99::of),
                        figures.activities().stream().map(Statistic.THROUGHPUT::of),
                        Stream.of(
                                Statistic.HIGHEST.of(Names.BACKLOG),
                                Statistic.P99.of(Names.LATENESS),
                                Names.GENERATOR_CPU))
                .flatMap(names -> names)
                .filter(name -> shares.stream().anyMatch(share -> MainFigures.isIn(name, share.summary())))
                .forEach(name -> table.number(
                        FigureText.heading(findings.metric(name)), share -> cells.cell(name, share.summary())));
        return table.titled(caption).with(cells);
    }
}
