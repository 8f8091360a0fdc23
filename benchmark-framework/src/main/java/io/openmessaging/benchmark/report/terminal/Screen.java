package io.openmessaging.benchmark.report.terminal;

import io.openmessaging.benchmark.report.wording.Text;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** A stream whose last line may be a progress bar. Lines from any thread scroll above the bar. */
final class Screen {
    private static final String ERASE_LINE = "\r\033[K";
    private static final String WRAP_OFF = "\033[?7l";
    private static final String WRAP_ON = "\033[?7h";
    private static final int DEFAULT_WIDTH = 80;

    private static @Nullable Screen shared;

    private final PrintStream out;
    private final boolean interactive;
    private String status = "";

    private Screen(PrintStream out, boolean interactive) {
        this.out = out;
        this.interactive = interactive;
    }

    /** The log and the terminal get the same screen for the same stream. */
    static synchronized Screen of(PrintStream out, boolean interactive) {
        if (shared == null || !shared.out.equals(out) || shared.interactive != interactive) {
            shared = new Screen(out, interactive);
        }
        return shared;
    }

    static int width() {
        String columns = System.getenv("COLUMNS");
        return columns != null && columns.matches("[1-9]\\d{1,3}") ? Integer.parseInt(columns) : DEFAULT_WIDTH;
    }

    synchronized void println(String line) {
        out.print((status.isEmpty() ? "" : ERASE_LINE) + Text.plain(line) + System.lineSeparator() + drawnStatus());
        out.flush();
    }

    /** Replaces the bar; an empty text removes it. */
    synchronized void status(String text) {
        if (interactive && !(text.isEmpty() && status.isEmpty())) {
            status = Text.shortened(Text.plain(text), width() - 1);
            out.print(ERASE_LINE + drawnStatus());
            out.flush();
        }
    }

    /** The window may be narrower than we know, and a bar that wrapped could not be erased. */
    private String drawnStatus() {
        return status.isEmpty() ? "" : WRAP_OFF + status + WRAP_ON;
    }
}
