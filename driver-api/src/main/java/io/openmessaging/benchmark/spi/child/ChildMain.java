package io.openmessaging.benchmark.spi.child;

import io.openmessaging.benchmark.spi.BenchmarkException;
import io.openmessaging.benchmark.text.PropertiesText;
import java.io.IOException;
import java.io.OutputStream;
import java.net.BindException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Runs inside a {@link ChildJvm}: calls the real main class, and halts when the parent's end of stdin closes. */
public final class ChildMain {
    /** The exit status when another process took a port first, so that other ports are worth a try. */
    public static final int PORT_TAKEN = 75;

    static final String FAILED = "Failed: ";

    private ChildMain() {}

    public static void main(String[] arguments) {
        Thread watch = new Thread(ChildMain::haltWithParent, "parent-watch");
        watch.setDaemon(true);
        watch.start();
        try {
            Object rest = Arrays.copyOfRange(arguments, 1, arguments.length);
            Class.forName(arguments[0]).getMethod("main", String[].class).invoke(null, rest);
        } catch (ReflectiveOperationException | LinkageError e) {
            e.printStackTrace(System.err);
            System.err.println(FAILED + BenchmarkException.describe(e));
            Runtime.getRuntime().halt(isPortTaken(e) ? PORT_TAKEN : 1);
        }
    }

    /** Tells the parent that this child is ready, with a file that is whole from the moment that it exists. */
    public static void announce(Path readyFile, Map<String, String> facts) throws IOException {
        Path draft = Files.writeString(Path.of(readyFile + ".draft"), PropertiesText.format(facts));
        Files.move(draft, readyFile, StandardCopyOption.ATOMIC_MOVE);
    }

    private static void haltWithParent() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            System.err.println("Lost the pipe from the parent: " + e);
        }
        Runtime.getRuntime().halt(0);
    }

    private static boolean isPortTaken(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(20)
                .anyMatch(BindException.class::isInstance);
    }
}
