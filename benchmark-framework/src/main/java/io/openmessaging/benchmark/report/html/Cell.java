package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.analysis.NamedRun;
import io.openmessaging.benchmark.report.wording.RunText;
import io.openmessaging.benchmark.spi.Check;
import io.openmessaging.benchmark.text.Numbers;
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

    /** A count, which is exact and has no decimals. */
    static Cell count(long count) {
        return number(Numbers.count(count));
    }

    /** In the colour and with the sign of a check's verdict. */
    static Cell verdict(Check.Verdict look, String text) {
        return new Cell(text, "verdict " + look, null, null);
    }

    static Cell verdict(Check check) {
        return verdict(check.verdict(), check.verdict().toString());
    }

    static Cell standing(NamedRun run) {
        return verdict(run.standing(), RunText.standing(run));
    }

    static Cell link(NamedRun run) {
        return of(run.name()).linkedTo(run.id());
    }

    Cell linkedTo(String id) {
        return new Cell(text, style, id, aside);
    }

    Cell with(String smallerWords) {
        return new Cell(text, style, link, smallerWords);
    }
}
