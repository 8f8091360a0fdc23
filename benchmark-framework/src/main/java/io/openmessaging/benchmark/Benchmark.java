package io.openmessaging.benchmark;

import io.openmessaging.benchmark.cli.CommandLine;
import io.openmessaging.benchmark.cli.ExitStatus;
import io.openmessaging.benchmark.cli.Shell;
import java.io.Console;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The process behind {@code bin/benchmark}, under OMB's class name. Tests call {@link CommandLine} in its place. */
public final class Benchmark {
    private static final long CLEAN_UP_SECONDS = 60;
    private static final long EXIT_SECONDS = 10;

    private Benchmark() {}

    public static void main(String[] arguments) {
        Thread main = Thread.currentThread();
        CountDownLatch finished = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(main, finished), "shutdown"));
        int status = ExitStatus.BROKE.code();
        try {
            Shell shell = new Shell(System.out, System.err, Path.of("").toAbsolutePath(), isInteractive());
            status = new CommandLine(shell).run(arguments);
        } finally {
            finished.countDown();
            haltLater(status);
            // A driver's threads must not keep the JVM alive.
            System.exit(status);
        }
    }

    /** On Ctrl-C or SIGTERM, gives the command time to save, print and clean up. */
    private static void stop(Thread main, CountDownLatch finished) {
        if (finished.getCount() == 0) {
            return;
        }
        main.interrupt();
        try {
            if (!finished.await(CLEAN_UP_SECONDS, TimeUnit.SECONDS)) {
                System.err.println("Error: clean-up did not end in time; bin/benchmark clean DIR removes what is left");
                Runtime.getRuntime().halt(ExitStatus.INTERRUPTED.code());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Nor must a driver's shutdown hook that hangs. */
    private static void haltLater(int status) {
        Thread timer = new Thread(
                () -> {
                    try {
                        TimeUnit.SECONDS.sleep(EXIT_SECONDS);
                        Runtime.getRuntime().halt(status);
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    }
                },
                "exit-timer");
        timer.setDaemon(true);
        timer.start();
    }

    /** Java 22 to 24 have a console even when output is redirected, and a method that tells. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isInteractive() {
        Console console = System.console();
        if (console == null || "dumb".equals(System.getenv("TERM"))) {
            return false;
        }
        try {
            return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException e) {
            return true;
        }
    }
}
