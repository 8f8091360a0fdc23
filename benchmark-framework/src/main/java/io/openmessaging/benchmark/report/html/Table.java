package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.report.wording.FigureText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

record Table(@Nullable String caption, List<Cell> head, List<List<Cell>> rows) implements Block {
    /** Each heading is aligned as the cell under it is. */
    static Table of(@Nullable String caption, List<String> headings, List<List<Cell>> rows) {
        List<Cell> head = new ArrayList<>();
        for (String heading : headings) {
            boolean numeric = !rows.isEmpty()
                    && "number".equals(rows.get(0).get(head.size()).style());
            head.add(numeric ? Cell.number(heading) : Cell.of(heading));
        }
        return new Table(caption, head, rows);
    }

    static FigureText figureCells() {
        return new FigureText("\u2265 ");
    }

    /** With the notes that its figures need. Nothing, if it has no rows. */
    List<Block> with(FigureText cells) {
        return rows.isEmpty()
                ? List.of()
                : Stream.concat(Stream.of(this), cells.notes().stream().map(Block::note))
                        .toList();
    }

    static Table pairs(String caption, Map<String, String> values) {
        return new Table(
                caption,
                List.of(),
                values.entrySet().stream()
                        .map(pair -> List.of(Cell.of(pair.getKey()), new Cell(pair.getValue(), "value", null, null)))
                        .toList());
    }

    @Override
    public boolean isEmpty() {
        return rows.isEmpty();
    }

    boolean headed() {
        return !head.isEmpty();
    }
}
