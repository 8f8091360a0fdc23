package io.openmessaging.benchmark.report.terminal;

import io.openmessaging.benchmark.report.wording.Text;
import java.io.PrintStream;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A stream that may end in a status of some lines. Lines from any thread scroll above it. The cursor waits on an empty
 * line over the status, so that a resized window, an echoed key or another stream's line cannot leave any of it behind.
 */
final class Screen {
    private static final String ERASE_BELOW = "\r\033[J";
    private static final String WRAP_OFF = "\033[?7l";
    private static final String WRAP_ON = "\033[?7h";
    private static final long SIZE_KEPT_NANOS = 10_000_000_000L;

    private static @Nullable Screen shared;

    private final PrintStream out;
    private final boolean interactive;
    private String status = "";
    private WindowSize size = WindowSize.USUAL;
    private long sizedAtNanos = System.nanoTime() - SIZE_KEPT_NANOS;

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

    synchronized void println(String line) {
        out.print((status.isEmpty() ? "" : ERASE_BELOW) + Text.plain(line) + System.lineSeparator() + status);
        out.flush();
    }

    /** Replaces the status with the lines for a width. The window may be narrower than we know, so none wraps. */
    synchronized void status(IntFunction<List<String>> forWidth) {
        if (!interactive) {
            return;
        }
        if (System.nanoTime() - sizedAtNanos >= SIZE_KEPT_NANOS) {
            size = WindowSize.ask();
            sizedAtNanos = System.nanoTime();
        }
        int width = size.columns() - 1;
        List<String> lines = forWidth.apply(width).stream()
                .filter(line -> !line.isEmpty())
                .limit(size.rows() - 1L)
                .map(line -> "\n" + Text.shortened(Text.plain(line), width))
                .toList();
        status = lines.isEmpty() ? "" : WRAP_OFF + String.join("", lines) + WRAP_ON + "\033[" + lines.size() + "A\r";
        out.print(ERASE_BELOW + status);
        out.flush();
    }

    synchronized void clearStatus() {
        if (!status.isEmpty()) {
            status = "";
            out.print(ERASE_BELOW);
            out.flush();
        }
    }
}
