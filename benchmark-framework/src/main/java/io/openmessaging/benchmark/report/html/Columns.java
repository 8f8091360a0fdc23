package io.openmessaging.benchmark.report.html;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds a table column by column, with a row for each item. Without headings, it has no head. */
final class Columns<T> {
    private final List<T> items;
    private final List<String> headings = new ArrayList<>();
    private final List<Function<T, Cell>> cells = new ArrayList<>();

    Columns(Collection<T> items) {
        this.items = List.copyOf(items);
    }

    Columns<T> add(String heading, Function<T, Cell> cell) {
        headings.add(heading);
        cells.add(cell);
        return this;
    }

    Columns<T> text(String heading, Function<T, String> text) {
        return add(heading, text.andThen(Cell::of));
    }

    Columns<T> number(String heading, Function<T, String> digits) {
        return add(heading, digits.andThen(Cell::number));
    }

    Columns<T> count(String heading, Function<T, Long> count) {
        return add(heading, count.andThen(Cell::count));
    }

    Table titled(@Nullable String caption) {
        List<List<Cell>> rows = items.stream().map(this::row).toList();
        return Table.of(caption, headings.stream().allMatch(String::isEmpty) ? List.of() : headings, rows);
    }

    private List<Cell> row(T item) {
        return cells.stream().map(cell -> cell.apply(item)).toList();
    }
}
