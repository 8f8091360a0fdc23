package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.report.Text;
import io.openmessaging.benchmark.spi.Check;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One cell of a table.
 *
 * @param link the id of a place on this page
 * @param aside smaller words after the text
 */
record Cell(
        String text,
        @Nullable String style,
        @Nullable String link,
        @Nullable String aside) {
    static Cell of(String text) {
        return new Cell(text, null, null, null);
    }

    /** A key or a value that may be long and have no spaces to break at. */
    static Cell setting(String text) {
        return new Cell(text, "setting", null, null);
    }

    static Cell number(String text) {
        return new Cell(text, "number", null, null);
    }

    static Cell number(@Nullable Double value) {
        return number(value == null ? Text.ABSENT : Text.number(value));
    }

    /** A count, which is exact and has no decimals. */
    static Cell count(long count) {
        return number(String.format(Locale.ROOT, "%,d", count));
    }

    static Cell verdict(Tone tone, String text) {
        return new Cell(text, "verdict " + tone.style(), null, null);
    }

    static Cell verdict(Check check) {
        return verdict(Tone.of(check.verdict()), check.verdict().toString());
    }

    Cell linkedTo(String id) {
        return new Cell(text, style, id, aside);
    }

    Cell with(String smallerWords) {
        return new Cell(text, style, link, smallerWords);
    }
}
