package io.openmessaging.benchmark.report.html;

import io.openmessaging.benchmark.spi.Check;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A piece of a section. Each kind is shown by the template of its name, which escapes every text. */
sealed interface Block
        permits Table, Chart, Block.Paragraph, Block.Code, Block.Fold, Block.Grid, Block.Slot, Block.Tiles {
    /** The blocks that the template receives as {@code inner}. */
    default List<Block> children() {
        return List.of();
    }

    /** Whether there is nothing in it to show, so that it is left out. */
    default boolean isEmpty() {
        return (this instanceof Fold || this instanceof Grid)
                && children().stream().allMatch(Block::isEmpty);
    }

    static Block text(String text) {
        return new Paragraph("", text);
    }

    static Block note(String text) {
        return new Paragraph("note", text);
    }

    static Block fold(String id, String summary, List<Block> blocks) {
        return new Fold(id, summary, null, blocks);
    }

    static List<Block> foldIf(boolean many, String id, String summary, List<Block> blocks) {
        return many && !blocks.isEmpty() ? List.of(fold(id, summary, blocks)) : blocks;
    }

    static Block callout(Check.Verdict verdict, String text) {
        return new Paragraph("callout " + verdict, text);
    }

    /** The style is a class of {@code report.css}. */
    record Paragraph(String style, String text) implements Block {}

    record Code(String caption, String text) implements Block {}

    /** Closed until the reader opens it or follows a link to it. */
    record Fold(
            String id,
            String summary,
            @Nullable Cell badge,
            @Override List<Block> children) implements Block {}

    /** Side by side where the page is wide. */
    record Grid(@Override List<Block> children) implements Block {}

    /** A place that a script fills. */
    record Slot(String id) implements Block {}

    record Tiles(List<Tile> tiles) implements Block {}

    record Tile(String label, String value, String unit) {}
}
